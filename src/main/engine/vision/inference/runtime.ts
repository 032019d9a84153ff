import type * as Runtime from 'onnxruntime-node';
import { Problem, problemOf } from '#core/problem';

// Without this, onnxruntime keeps a device id and queues events for its makers. It reads the process's real environment, of
// which a worker thread has only a copy, so the main thread loads this module before it starts any.
process.env.ORT_DISABLE_TELEMETRY = '1';

export const loadRuntime = (): Promise<typeof Runtime> =>
  import('onnxruntime-node').catch((error: unknown) => {
    throw new Problem('runtimeMissing', problemOf(error).details);
  });

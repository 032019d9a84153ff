/** Execution providers, by onnxruntime's names. */
export const DEVICES = ['cpu', 'cuda', 'dml', 'coreml', 'webgpu'] as const;
export type Device = (typeof DEVICES)[number];

export const DEVICE_WISHES = ['auto', 'cpu', 'gpu'] as const;
export type DeviceWish = (typeof DEVICE_WISHES)[number];

export interface Accelerator {
  device: Device;
  /** Which of a machine's graphics adapters, for DirectML. */
  adapter?: number;
}
export const CPU: Accelerator = { device: 'cpu' };

/** Each worker has a session of its own on the GPU, and a laptop's has the memory for only so many. */
export const MOST_GPU_WORKERS = 4;
/** The rest of a photo's work, such as decoding, in runs of the network on one core. */
const OTHER_WORK = 2;

/** A GPU that gave the CPU's answers, and how fast each was. */
export interface GpuTrial extends Accelerator {
  startMs: number;
  runMs: number;
  /** On one core. */
  cpuRunMs: number;
}

/** The GPU runs one photo at a time, has fewer workers to feed it and must start first; the CPU runs one on each of its workers. */
export function gpuPaysOff({ startMs, runMs, cpuRunMs }: GpuTrial, photos: number, workers: number): boolean {
  const otherMs = OTHER_WORK * cpuRunMs;
  const withGpuMs = Math.max(runMs, (otherMs + runMs) / Math.min(workers, MOST_GPU_WORKERS));
  return startMs + photos * withGpuMs < (photos * (otherMs + cpuRunMs)) / workers;
}

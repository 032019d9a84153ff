import { create } from 'zustand';
import type { LongWork } from '#core/api/dataset-calls';
import type { Progress } from '#core/project';

/** The progress of each kind of long work. */
export const useWork = create<Partial<Record<LongWork, Progress>>>(() => ({}));

window.internode.listen((event) => {
  if (event.kind === 'workProgress') useWork.setState({ [event.work]: event.progress });
});

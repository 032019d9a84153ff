import { create } from 'zustand';
import type { Progress } from '../../core/project';

interface Work {
  /** Rises whenever labels are dropped, read or settled. */
  labelsSeen: number;
  /** Rises whenever labels have been stored. */
  imports: number;
  labels?: Progress;
  export?: Progress;
  check?: Progress;
}

export const useWork = create<Work>(() => ({ labelsSeen: 0, imports: 0 }));

window.internode.listen((event) => {
  if (event.kind === 'datasetProgress') useWork.setState({ [event.work]: event.progress });
  else if (event.kind === 'labels' || event.kind === 'engineRestarted')
    useWork.setState(({ labelsSeen }) => ({ labelsSeen: labelsSeen + 1 }));
});

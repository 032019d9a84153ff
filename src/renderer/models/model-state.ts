import { create } from 'zustand';
import type { ReportRequest } from '#core/api/calls';
import type { DetectionRequest } from '#core/api/model-calls';
import { TRAINING_MINUTES, type TrainingState } from '#core/model/catalogue';
import { USUAL_IOU } from '#core/scoring/mistakes';
import { hideMistakes } from '../canvas/mistakes';
import { useSession } from '../state/session';

interface ModelState extends TrainingState {
  view: 'models' | 'report';
  /** The hash of the model on show. Null shows training. */
  chosen: string | null;
  minutes: number;
  request: DetectionRequest & { iou: number };
}

export const useModels = create<ModelState>(() => ({
  view: 'models',
  chosen: null,
  status: null,
  problem: null,
  minutes: TRAINING_MINUTES.usual,
  request: { iou: USUAL_IOU },
}));

export const useIsBusy = (): boolean => useModels(({ status }) => status !== null && status.phase !== 'stopped');

export function detectionRequestOnShow(): ReportRequest | null {
  const { view, request } = useModels.getState();
  return view === 'report' && useSession.getState().screen === 'models' ? { kind: 'detection', ...request } : null;
}

useSession.subscribe((now, before) => {
  if (now.project?.folder === before.project?.folder && now.project?.settings.task === before.project?.settings.task)
    return;
  useModels.setState(useModels.getInitialState());
  hideMistakes();
});

window.internode.listen((event) => {
  if (event.kind === 'training') useModels.setState({ status: event.status, problem: event.problem });
  if (event.kind === 'models' && event.hash) useModels.setState({ chosen: event.hash });
  if (event.kind === 'engineRestarted') useModels.setState({ status: null });
});

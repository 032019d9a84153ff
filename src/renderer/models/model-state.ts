import { create } from 'zustand';
import type { AnswerOf, ReportOrder } from '../../core/api';
import type { DetectionOrder } from '../../core/api/model-calls';
import { TRAINING_MINUTES, type ModelEntry, type TrainingNews } from '../../core/model/catalogue';
import { USUAL_IOU } from '../../core/scoring/mistakes';
import { call, inBackground } from '../bridge';
import { hideMistakes } from '../canvas/mistakes';
import { useSession } from '../state/session';

interface ModelState extends TrainingNews {
  view: 'models' | 'report';
  /** The hash of the model on show. Null shows training. */
  chosen: string | null;
  models: ModelEntry[] | null;
  needs: AnswerOf<'trainingNeeds'> | null;
  minutes: number;
  order: DetectionOrder & { iou: number };
}

export const useModels = create<ModelState>(() => ({
  view: 'models',
  chosen: null,
  models: null,
  needs: null,
  status: null,
  problem: null,
  minutes: TRAINING_MINUTES.usual,
  order: { iou: USUAL_IOU },
}));

export const useIsBusy = (): boolean => useModels(({ status }) => status !== null && status.phase !== 'stopped');

export function detectionOrderOnShow(): ReportOrder | null {
  const { view, order } = useModels.getState();
  return view === 'report' && useSession.getState().screen === 'models' ? { kind: 'detection', ...order } : null;
}

export function loadModels(): void {
  inBackground(call('models').then((models) => useModels.setState({ models })));
  inBackground(call('training').then((news) => useModels.setState(news)));
  inBackground(call('trainingNeeds').then((needs) => useModels.setState({ needs })));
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
  if ((event.kind === 'models' || event.kind === 'engineRestarted') && useSession.getState().screen === 'models')
    loadModels();
});

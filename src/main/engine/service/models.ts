import type { Handlers } from '../../../core/api';
import type { MODEL_CALLS } from '../../../core/api/model-calls';
import { FRESH_TRAINING, type TrainingNews, type TrainingStatus } from '../../../core/model/catalogue';
import { outcomeOf, Problem } from '../../../core/problem';
import { splitPhotos } from '../dataset/split-photos';
import { readHashed } from '../files/hashed-file';
import { writeWhole } from '../files/write-whole';
import { compareModels } from '../models/compare-models';
import { addModel, adopt, modelEntries } from '../models/project-models';
import { scoreProject } from '../reports/detection-report';
import { modelPath, removeModel } from '../store/models';
import type { Project } from '../store/project';
import { choosePython, findPython, setUpPython } from '../training/python';
import { train } from '../training/train';
import { discardPlan, statusOf, unfinishedPlan } from '../training/training-plan';
import type { Desk } from './desk';

export interface ModelService extends Handlers<keyof typeof MODEL_CALLS> {
  addModelFile(path: string): Promise<void>;
  usePython(path: string): Promise<void>;
  writeModel(order: { hash: string; path: string }): Promise<void>;
}

type Work = (project: Project, show: (status: TrainingStatus) => void, stop: AbortSignal) => Promise<unknown>;

export function modelService({ current, emit }: Desk): ModelService {
  let running: { stop: AbortController; status: TrainingStatus } | undefined;
  const problems = new WeakMap<Project, TrainingNews['problem']>();

  function newsOf(project: Project): TrainingNews {
    const stopped = running ? undefined : unfinishedPlan(project);
    return { status: running?.status ?? (stopped ? statusOf(stopped) : null), problem: problems.get(project) ?? null };
  }

  /** One long piece of work at a time. Closing the project stops it, and waits for its checkpoint. */
  function inBackground(phase: TrainingStatus['phase'], work: Work): void {
    const { project, beforeClose } = current();
    if (running) throw new Problem('trainingElsewhere');
    const run = (running = { stop: new AbortController(), status: { ...FRESH_TRAINING, phase } });
    const show = (status: TrainingStatus): void => {
      run.status = status;
      emit({ kind: 'training', ...newsOf(project) });
    };
    problems.delete(project);
    show(run.status);
    const ended = outcomeOf(() => work(project, show, run.stop.signal)).then((outcome) => {
      running = undefined;
      if ('problem' in outcome && !run.stop.signal.aborted) problems.set(project, outcome.problem);
      emit({ kind: 'training', ...newsOf(project) });
      emit({ kind: 'models' });
    });
    beforeClose.push(() => {
      run.stop.abort();
      return ended;
    });
  }

  return {
    models: () => modelEntries(current().project),
    adoptModel(hash) {
      const { project } = current();
      adopt(project, hash);
      emit({ kind: 'project', project: project.info });
      emit({ kind: 'models' });
    },
    removeModel(hash) {
      removeModel(current().project.db, hash);
      emit({ kind: 'models' });
    },
    async addModelFile(path) {
      emit({ kind: 'models', hash: await addModel(current().project, path) });
    },
    writeModel: async ({ hash, path }) =>
      writeWhole(path, await readHashed({ path: modelPath(current().project.folder, hash), hash })),
    compareModel: (hash) => inBackground('comparing', (project, _, stop) => compareModels(project, hash, stop)),
    async usePython(path) {
      await choosePython(path);
      problems.delete(current().project);
      emit({ kind: 'training', ...newsOf(current().project) });
      emit({ kind: 'models' });
    },
    setUpPython: () =>
      inBackground('installing', (_, show, stop) =>
        setUpPython((done) => show({ ...FRESH_TRAINING, phase: 'installing', done }), stop),
      ),
    train: (minutes) =>
      inBackground('preparing', async (project, show, stop) => {
        const hash = await train(project, { python: await findPython(), minutes }, show, stop);
        emit({ kind: 'models', hash });
        show({ ...FRESH_TRAINING, phase: 'comparing' });
        await compareModels(project, hash, stop);
      }),
    stopTraining: () => running?.stop.abort(),
    async discardTraining() {
      const { project } = current();
      if (running) throw new Problem('trainingElsewhere');
      await discardPlan(project);
      problems.delete(project);
      emit({ kind: 'training', ...newsOf(project) });
    },
    training: () => newsOf(current().project),
    async trainingNeeds() {
      const [{ parts }, python] = await Promise.all([splitPhotos(current().project), outcomeOf(findPython)]);
      return {
        python,
        photos: { train: parts.train.length, test: parts.test.length, validation: parts.validation.length },
      };
    },
    detectionReport: (order) => scoreProject(current().project, order),
  };
}

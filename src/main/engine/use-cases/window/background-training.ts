import { FRESH_TRAINING, type TrainingState, type TrainingStatus } from '#core/model/catalogue';
import { outcomeOf, Problem } from '#core/problem';
import { findPython, setUpPython } from '../../jobs/python';
import type { Context } from '../context';
import { compareModels } from '../models/compare-models';
import { train } from '../training/train';
import { discardPlan, statusOf, unfinishedPlan } from '../training/training-plan';

type Show = (status: TrainingStatus) => void;

/** Setting up, training and comparing, one at a time, while the person goes on working. Closing waits for a checkpoint. */
export class BackgroundTraining {
  private running?: { stop: AbortController; status: TrainingStatus };
  private problem: TrainingState['problem'] = null;

  constructor(private readonly context: Context) {}

  get state(): TrainingState {
    const stopped = this.running ? undefined : unfinishedPlan(this.context.project);
    return { status: this.running?.status ?? (stopped ? statusOf(stopped) : null), problem: this.problem };
  }

  /** With no problem, this also clears the last. */
  tell(problem: TrainingState['problem'] = null): void {
    this.problem = problem;
    this.context.emit({ kind: 'training', ...this.state });
    if (!this.running) this.context.emit({ kind: 'models' });
  }

  private start(phase: TrainingStatus['phase'], work: (show: Show, stop: AbortSignal) => Promise<unknown>): void {
    if (this.running) throw new Problem('trainingElsewhere');
    const run = (this.running = { stop: new AbortController(), status: { ...FRESH_TRAINING, phase } });
    const stop = AbortSignal.any([run.stop.signal, this.context.stop]);
    const show: Show = (status) => {
      run.status = status;
      this.tell();
    };
    show(run.status);
    const ended = outcomeOf(() => work(show, stop)).then((outcome) => {
      this.running = undefined;
      this.tell('problem' in outcome && !stop.aborted ? outcome.problem : null);
    });
    void this.context.holdFor(ended);
  }

  compare(hash: string): void {
    this.start('comparing', (_, stop) => compareModels(this.context.project, hash, stop));
  }

  setUpPython(): void {
    this.start('installing', (show, stop) =>
      setUpPython((done) => show({ ...FRESH_TRAINING, phase: 'installing', done }), stop),
    );
  }

  train(minutes: number): void {
    const { project, emit } = this.context;
    this.start('preparing', async (show, stop) => {
      const hash = await train(project, { python: await findPython(), minutes }, show, stop);
      emit({ kind: 'models', hash });
      show({ ...FRESH_TRAINING, phase: 'comparing' });
      await compareModels(project, hash, stop);
    });
  }

  stop = (): void => this.running?.stop.abort();

  async discard(): Promise<void> {
    if (this.running) throw new Problem('trainingElsewhere');
    await discardPlan(this.context.project);
    this.tell();
  }
}

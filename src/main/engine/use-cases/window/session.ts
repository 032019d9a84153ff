import type { LongWork } from '#core/api/dataset-calls';
import { outcomeOf } from '#core/problem';
import type { Progress } from '#core/project';
import { Context, type Opening, type Watcher } from '../context';
import { History } from '../history';
import { showPhotos } from '../photos';
import { makeSample } from '../sample';
import { BackgroundTraining } from './background-training';
import { guardProject } from './guard';
import { PendingImports } from './pending-imports';
import { TeachingLoop } from './teaching-loop';

/** A batch's events are gathered for this long, so that the window is not redrawn for every photo. */
const EVENT_INTERVAL_MS = 200;

/** A project while the window has it open: its context, and what waits for the person or runs for them. */
export class Session {
  readonly context: Context;
  readonly history: History;
  readonly imports: PendingImports;
  readonly training: BackgroundTraining;
  readonly teaching: TeachingLoop;
  private readonly endGuard: ReturnType<typeof guardProject>;
  private readonly stops = new Map<string, AbortController>();
  private readonly changedPhotos = new Set<string>();
  private timer: NodeJS.Timeout | undefined;

  constructor(opening: Opening, emit: Context['emit']) {
    const isSample = opening.ifMissing === 'sample' && !Context.exists(opening.folder);
    this.context = Context.open(opening, emit, { onStatus: () => this.gather(), onPhoto: (id) => this.gather(id) });
    this.history = new History(this.context);
    this.imports = new PendingImports(this.context, this.history);
    this.training = new BackgroundTraining(this.context);
    this.teaching = new TeachingLoop(this.context);
    if (isSample) makeSample(this.context);
    this.endGuard = guardProject(this.context.project, emit);
  }

  /** Tells the window of the jobs, and of this photo, with the next event. */
  gather(photoId?: string): void {
    if (photoId) this.changedPhotos.add(photoId);
    this.timer ??= setTimeout(() => {
      const { context, changedPhotos } = this;
      this.timer = undefined;
      if (context.stop.aborted) return;
      if (changedPhotos.size > 0) showPhotos(context, [...changedPhotos]);
      changedPhotos.clear();
      context.emit({ kind: 'jobs', jobs: context.jobs.statuses });
    }, EVENT_INTERVAL_MS);
  }

  /** Ends any work of that name, and gives the signal that will end the next. */
  restart(work: string): AbortSignal {
    this.stop(work);
    const stop = new AbortController();
    this.stops.set(work, stop);
    return AbortSignal.any([stop.signal, this.context.stop]);
  }

  stop = (work: string): void => this.stops.get(work)?.abort();

  /** Runs long work that the window follows and may stop. */
  follow<T>(work: LongWork, run: (watcher: Watcher) => Promise<T>): Promise<T> {
    let toldAt = -Infinity;
    const onProgress = (progress: Progress): void => {
      if (performance.now() - toldAt < EVENT_INTERVAL_MS) return;
      toldAt = performance.now();
      this.context.emit({ kind: 'workProgress', work, progress });
    };
    return this.context.holdFor(run({ stop: this.restart(work), onProgress }));
  }

  async close(backsUp: boolean): Promise<void> {
    await outcomeOf(() => this.teaching.end(false));
    const closed = this.context.close();
    await this.endGuard(closed.then(() => backsUp));
  }
}

import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { outcomeOf } from '#core/problem';
import { TEACHING_PHOTOS, type TeachingState } from '#core/teach/teaching';
import { t } from '#core/translate';
import { reviewOf } from '../../store/annotated-photo';
import { forgetRun, hasPrediction, runFor, shownRun, showPrediction } from '../../store/predictions';
import { acceptedPhotos } from '../../store/teaching';
import type { Context } from '../context';
import { adopt } from '../models/project-models';
import { showPhotos } from '../photos';
import { predict } from '../predict';
import { keepDraft, teach, type TaughtDraft } from '../teach';

/**
 * Teaching on the canvas. While it is on, the accepted photos are learned from whenever they change, and the photos that
 * come next show the draft's boxes. Unless a person adopts the draft, those photos get their earlier predictions back.
 */
export class TeachingLoop {
  private on?: AbortController;
  private running?: Promise<void>;
  private done: number | null = null;
  private draft: TaughtDraft | null = null;
  private upcoming: readonly string[] = [];
  /** Which photos the draft has learned from, and when each was accepted. */
  private learned = '';
  /** By photo, the run that was shown before any draft's. */
  private readonly earlierRuns = new Map<string, string | null>();

  private readonly draftRuns = new Set<string>();

  constructor(private readonly context: Context) {}

  private get accepted(): ReturnType<typeof acceptedPhotos> {
    return acceptedPhotos(this.context.db, this.context.project.settings.task);
  }

  private tell(): void {
    const { draft, done } = this;
    const state: TeachingState | null = this.on
      ? {
          accepted: this.accepted.length,
          done,
          draft: draft && { photos: draft.photos, comparison: draft.comparison, next: draft.next },
        }
      : null;
    this.context.emit({ kind: 'teaching', state });
  }

  /** Turns it on, or says that the accepted photos or the upcoming ones may have changed. */
  follow(upcoming: readonly string[]): void {
    this.upcoming = upcoming;
    const stop = AbortSignal.any([(this.on ??= new AbortController()).signal, this.context.stop]);
    this.running ??= this.context.holdFor(this.catchUp(stop).finally(() => (this.running = undefined)));
    this.tell();
  }

  private async catchUp(stop: AbortSignal): Promise<void> {
    const { project, emit } = this.context;
    while (this.accepted.length >= TEACHING_PHOTOS.fewest && JSON.stringify(this.accepted) !== this.learned) {
      this.learned = JSON.stringify(this.accepted);
      const onDone = (share: number): void => {
        this.done = share;
        this.tell();
      };
      onDone(0);
      const outcome = await outcomeOf(() => teach(project, () => this.upcoming, onDone, stop));
      this.done = null;
      if (stop.aborted) return;
      if ('value' in outcome) this.show(outcome.value);
      else emit({ kind: 'problem', problem: outcome.problem });
      this.tell();
    }
  }

  private show(draft: TaughtDraft): void {
    const { db } = this.context;
    this.draft = draft;
    const fresh = [...draft.predictions].filter(([id]) => !reviewOf(db, id));
    db.transaction(() => {
      const runId = runFor(
        db,
        { name: t('teach.draftName', { count: draft.photos }), hash: draft.hash },
        DEFAULT_MODEL_OPTIONS,
      );
      this.draftRuns.add(runId);
      for (const [id, prediction] of fresh) {
        if (!this.earlierRuns.has(id)) this.earlierRuns.set(id, shownRun(db, id));
        showPrediction(db, runId, id, {
          prediction: { ...prediction, flags: [...prediction.flags, 'draft'] },
          device: 'cpu',
        });
      }
    });
    showPhotos(
      this.context,
      fresh.map(([id]) => id),
    );
  }

  /** Ends it, with the latest draft adopted or forgotten. */
  async end(adopts: boolean): Promise<void> {
    const { context, earlierRuns, draftRuns } = this;
    if (!this.on) return;
    this.on.abort();
    await this.running;
    const { draft } = this;
    [this.on, this.draft, this.learned] = [undefined, null, ''];
    const { db } = context;
    const restored = db.transaction(() => {
      const showingDrafts = [...earlierRuns].filter(([id]) => draftRuns.has(shownRun(db, id) ?? ''));
      for (const [id, runId] of showingDrafts)
        showPrediction(db, runId && hasPrediction(db, runId, id) ? runId : null, id);
      for (const runId of draftRuns) forgetRun(db, runId);
      return showingDrafts.map(([id]) => id);
    });
    earlierRuns.clear();
    draftRuns.clear();
    showPhotos(context, restored);
    this.tell();
    if (!adopts || !draft) return;
    adopt(context, await keepDraft(context.project, draft));
    await predict(context, DEFAULT_MODEL_OPTIONS);
  }
}

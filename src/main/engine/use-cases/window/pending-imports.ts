import type { AnswerOf } from '#core/api/calls';
import type { ImportChoices, ImportResult } from '#core/dataset/label-import';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { problemOf } from '#core/problem';
import type { SheetPreview } from '#core/sheets/parse-sheet';
import { t } from '#core/translate';
import type { Context, Watcher } from '../context';
import type { History } from '../history';
import { NOTHING_TO_IMPORT, type ImportPlan } from '../import/plan-import';
import { runImport, type ImportAnswers, type ImportOutcome } from '../import/run-import';

const MEASURED = { measuring: DEFAULT_MODEL_OPTIONS };

/** The parts of dropped files' plans that wait for the person's answers. Photos wait with their labels. */
export class PendingImports {
  private readonly sheets: ImportPlan['sheets'] = [];
  private readonly labelled: ImportPlan[] = [];
  private reading = 0;

  constructor(
    private readonly context: Context,
    private readonly history: History,
  ) {}

  /** The window says that it is reading labels until `planning` is done. */
  whileReading(planning: Promise<unknown>): void {
    const count = (change: number): void => {
      this.reading += change;
      this.context.emit({ kind: 'labels' });
    };
    count(1);
    void Promise.allSettled([planning]).then(() => count(-1));
  }

  private run(
    plan: ImportPlan,
    answers: ImportAnswers,
    watcher: Watcher = { onProgress: () => undefined, stop: this.context.stop },
  ): Promise<ImportOutcome> {
    const { context } = this;
    const files = [...plan.photos, ...plan.sheets, ...plan.results].map(({ name }) => name);
    const names = files.length > 0 ? files : (plan.labels?.labelled.map(({ source }) => source) ?? []);
    const subject = names.length === 1 ? names[0] : t('history.files', { count: names.length });
    const importing = this.history.record({ action: 'import', subject }, () =>
      runImport(context, plan, answers, watcher),
    );
    return context.holdFor(importing).then((outcome) => {
      for (const { problem } of outcome.problems) context.emit({ kind: 'problem', problem });
      return outcome;
    });
  }

  add({ sheets, ...rest }: ImportPlan): void {
    const { emit } = this.context;
    const plan = { ...rest, sheets: [] };
    if (plan.labels) this.labelled.push(plan);
    else this.run(plan, MEASURED).catch((error: unknown) => emit({ kind: 'problem', problem: problemOf(error) }));
    if (this.sheets.push(...sheets) > 0) emit({ kind: 'sheets' });
  }

  async previewSheet(columns: Record<string, string>): Promise<SheetPreview | null> {
    const sheet = this.sheets.at(0);
    if (!sheet) return null;
    const { previewSheet } = await import('../../files/sheets/preview');
    return previewSheet(sheet, columns).catch((error: unknown) => ({
      name: sheet.name,
      columns: [],
      outcome: { problem: problemOf(error) },
    }));
  }

  /** With no columns, it is passed over. One that fails still waits. */
  async settleSheet(columns: Record<string, string> | null): Promise<void> {
    const sheet = this.sheets.shift();
    const outcome =
      sheet &&
      columns &&
      (await this.run({ ...NOTHING_TO_IMPORT, sheets: [{ ...sheet, isGiven: true }] }, { columns }));
    if (sheet && outcome?.problems.length) this.sheets.unshift(sheet);
    this.context.emit({ kind: 'sheets' });
  }

  async previewLabels(): Promise<AnswerOf<'previewLabels'>> {
    const set = this.labelled.at(0)?.labels;
    return set ? (await import('../import/read-label-set')).previewOf(set) : this.reading > 0 ? 'reading' : null;
  }

  /** Null if it was stopped. The plan then still waits. */
  async importLabels(choices: ImportChoices, watcher: Watcher): Promise<ImportResult | null> {
    const plan = this.labelled.at(0);
    const outcome = plan && (await this.run(plan, { ...choices, ...MEASURED }, watcher));
    if (!plan?.labels || !outcome?.isFinished || !outcome.labels) return null;
    this.passOverLabels('all');
    return { ...outcome.labels, problems: [...plan.labels.problems, ...outcome.labels.problems] };
  }

  passOverLabels(what: 'labels' | 'all'): void {
    const plan = this.labelled.shift();
    if (plan && what === 'labels') this.add({ ...plan, labels: null });
    this.context.emit({ kind: 'labels' });
  }
}

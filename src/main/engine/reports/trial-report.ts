import type { TrialOrder } from '../../../core/api';
import { leastBy } from '../../../core/numbers';
import { Problem } from '../../../core/problem';
import type { RunRow } from '../../../core/project';
import type { ReportDocument } from '../../../core/reports/document';
import { accuracyReport, varietyReport, type OtherRun } from '../../../core/reports/trial';
import { accuracyDocument, varietyDocument } from '../../../core/reports/trial-documents';
import { photoTraitsOf } from '../../../core/traits/counted-traits';
import { noticesOf } from '../../../core/reports/notices';
import { plantsTrainedOn } from '../store/trained-plants';
import type { Project } from '../store/project';
import { runRows } from '../store/runs';
import { mediansOf, trialPlants, viewsByPlant, type StoredPlant } from './trial-plants';

/** The run of that number or, by default, the latest of those that are not the one shown. */
function runToCompare(runs: readonly RunRow[], shown: RunRow, wanted: number | undefined): RunRow | undefined {
  if (wanted === undefined) return runs.findLast((run) => run !== shown);
  const run = runs.find(({ number }) => number === wanted);
  if (!run) throw new Problem('runUnknown', { runs: runs.map(({ name }) => name).join('; ') });
  return run;
}

function accuracy(project: Project, { source, against, withTrained = false }: TrialOrder): ReportDocument {
  const { db, settings } = project;
  const traits = photoTraitsOf(settings);
  const all = trialPlants(project, source);
  const runs = source === 'model' ? runRows(db) : [];
  const trainedBy = new Map(
    runs.map(({ id, modelHash }) => [id, withTrained ? new Set<string>() : plantsTrainedOn(db, modelHash)]),
  );
  const isTrained = ({ id, views }: StoredPlant): boolean =>
    views.some((view) => trainedBy.get(view.source ?? '')?.has(id));
  const plants = all.filter((plant) => !isTrained(plant));
  const shown = leastBy(runs, (run) => -run.shown);
  const run = runs.length > 0 ? runToCompare(runs, shown, against) : undefined;
  let other: OtherRun<StoredPlant> | undefined;
  if (run) {
    const views = viewsByPlant(project, { runId: run.id });
    other = {
      names: [shown.name, run.name],
      valuesOf: ({ id }) => mediansOf(trainedBy.get(run.id)?.has(id) ? [] : (views.get(id) ?? []), traits),
    };
  }
  const trainedOn = all.filter((plant) => plant.ruler.size > 0 && isTrained(plant)).length;
  return accuracyDocument({ ...accuracyReport(plants, source, traits, other), trainedOn }, noticesOf(settings));
}

function varieties(project: Project, { source }: TrialOrder): ReportDocument {
  const { settings } = project;
  const report = varietyReport(trialPlants(project, source), source, photoTraitsOf(settings), settings.checks);
  return varietyDocument(report, noticesOf(settings));
}

export function trialReport(project: Project, order: TrialOrder): ReportDocument {
  const report = (order.kind === 'accuracy' ? accuracy : varieties)(project, order);
  return { ...report, json: { ...report.json, notes: report.notes } };
}

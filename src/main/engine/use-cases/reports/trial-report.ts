import type { TrialRequest } from '#core/api/calls';
import { leastBy } from '#core/numbers';
import { Problem } from '#core/problem';
import type { RunRow } from '#core/project';
import type { ReportDocument, TraitReport } from '#core/reports/document';
import { noticesOf } from '#core/reports/notices';
import { overruleNotes, withMarkedRows } from '#core/reports/overrule-marks';
import { accuracyReport, accuracyTraits, varietyReport, varietyTraits, type OtherRun } from '#core/reports/trial';
import { accuracyDocument, varietyDocument } from '#core/reports/trial-documents';
import { photoTraitsOf } from '#core/traits/counted-traits';
import type { Project } from '../../store/project';
import { runRows } from '../../store/runs';
import { plantsTrainedOn } from '../../store/trained-plants';
import {
  leftOutOf,
  mediansOf,
  overruleMarks,
  trialPlants,
  viewsByPlant,
  withRowPlants,
  type StoredPlant,
} from './trial-plants';

/** The run of that number or, by default, the latest of those that are not the one shown. */
function runToCompare(runs: readonly RunRow[], shown: RunRow, wanted: number | undefined): RunRow | undefined {
  if (wanted === undefined) return runs.findLast((run) => run !== shown);
  const run = runs.find(({ number }) => number === wanted);
  if (!run) throw new Problem('runUnknown', { runs: runs.map(({ name }) => name).join('; ') });
  return run;
}

/** Picks the traits to work out from those that there are. */
type Choose = (traits: string[]) => string[];

function accuracy(
  project: Project,
  { source, against, withTrained = false }: TrialRequest,
  choose: Choose,
): ReportDocument {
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
      valuesOf: ({ id }) => mediansOf(db, settings, trainedBy.get(run.id)?.has(id) ? [] : (views.get(id) ?? [])),
    };
  }
  const trainedOn = all.filter((plant) => plant.ruler.size > 0 && isTrained(plant)).length;
  const marks = overruleMarks(plants);
  const report = { ...accuracyReport(plants, source, choose(accuracyTraits(plants, traits)), other), trainedOn };
  const document = withMarkedRows(accuracyDocument(report, [...noticesOf(settings), ...overruleNotes(marks)]), marks);
  return {
    ...document,
    leftOut: leftOutOf(
      settings,
      plants.filter(({ ruler }) => ruler.size > 0),
      accuracyTraits(plants, traits),
    ),
  };
}

function varieties(project: Project, { source }: TrialRequest, choose: Choose): ReportDocument {
  const { settings } = project;
  const plants = withRowPlants(project, trialPlants(project, source));
  const traits = varietyTraits(plants, source, photoTraitsOf(settings));
  const chosen = choose(traits.map(({ trait }) => trait)).flatMap((name) =>
    traits.filter(({ trait }) => trait === name),
  );
  const [report, marks] = [varietyReport(plants, source, chosen, settings.checks), overruleMarks(plants)];
  const document = withMarkedRows(varietyDocument(report, [...noticesOf(settings), ...overruleNotes(marks)]), marks);
  return {
    ...document,
    leftOut: leftOutOf(
      settings,
      plants.filter(({ variety }) => variety !== null),
      photoTraitsOf(settings),
    ),
  };
}

export function trialReport(
  project: Project,
  request: TrialRequest,
  choose: Choose = (traits) => traits,
): ReportDocument {
  const report = (request.kind === 'accuracy' ? accuracy : varieties)(project, request, choose);
  return { ...report, json: { ...report.json, notes: report.notes, leftOut: report.leftOut ?? [] } };
}

/** The window shows one trait, and for varieties a second to plot it against. A wish that cannot be met gets the first there is. */
export function traitReport(project: Project, request: TrialRequest, wishes: readonly string[]): TraitReport {
  let [traits, shown]: string[][] = [[], []];
  const { json: _, ...report } = trialReport(project, request, (all) => {
    traits = all;
    const first = all.find((trait) => trait === wishes[0]) ?? all[0];
    const rest = all.filter((trait) => trait !== first && request.kind === 'varieties');
    const second = rest.find((trait) => trait === wishes[1]) ?? rest[0];
    return (shown = [first, second].filter((trait) => all.includes(trait)));
  });
  return { ...report, traits, shown };
}

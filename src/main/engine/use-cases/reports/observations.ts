import { group } from 'd3-array';
import type { ReportDocument } from '#core/reports/document';
import { noticesOf } from '#core/reports/notices';
import { observationDocument, type ObservedPlant } from '#core/reports/observations';
import { overruleNotes, withMarkedRows } from '#core/reports/overrule-marks';
import type { TraitLookup } from '#core/reports/trial';
import { photoTraitsOf } from '#core/traits/counted-traits';
import { plotRows, readingsByPlant } from '../../store/plants';
import type { Project } from '../../store/project';
import { leftOutOf, overruleMarks, trialPlants } from './trial-plants';

/** Every ruler reading, and each plant's model and reviewed values. */
export function observationReport(project: Project): ReportDocument {
  const { db, info } = project;
  const places = group(plotRows(db), ({ id }) => id);
  const readings = readingsByPlant(db);
  const traits = photoTraitsOf(info.settings);
  const listed = (values: TraitLookup): Map<string, number> =>
    new Map(
      traits.flatMap((trait) => {
        const value = values.get(trait);
        return value === undefined ? [] : [[trait, value]];
      }),
    );
  const reviewed = trialPlants(project, 'reviewed');
  const plants = trialPlants(project, 'model').map(({ id, name, variety, plot, fromPhotos }, index): ObservedPlant => {
    const place = places.get(plot)?.[0];
    return {
      name,
      variety,
      study: [place?.site, place?.year].filter(Boolean).join(' ') || info.name,
      block: place?.block ?? '',
      plot: place?.plot ?? '',
      readings: readings.get(id) ?? [],
      model: listed(fromPhotos),
      reviewed: listed(reviewed[index].fromPhotos),
    };
  });
  const marks = overruleMarks(reviewed);
  const document = withMarkedRows(
    observationDocument(plants, [...noticesOf(info.settings), ...overruleNotes(marks)]),
    marks,
  );
  return { ...document, leftOut: leftOutOf(info.settings, trialPlants(project, 'model'), traits) };
}

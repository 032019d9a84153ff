import { resultBy } from '#core/photo-sources';
import type { Source } from '#core/project';
import type { ReportDocument } from '#core/reports/document';
import { noticesOf } from '#core/reports/notices';
import { photoDocument, photoReport, reportedError, type PhotoReport } from '#core/reports/photo-report';
import { scaleSourceOf } from '#core/scale/scale';
import { placesInRow, rowPlantName, specimenPositions } from '#core/traits/bench-order';
import { laneCountsOf, linesOf } from '#core/traits/lanes';
import { overruled, overrulesFor } from '#core/traits/overrules';
import { failedFiles } from '../../store/jobs';
import { photoDetail, photoRows, storedFile } from '../../store/photos';
import type { Project } from '../../store/project';

/** Every photo of the project. One that the source has nothing for is there too, with no plants and the flag `notMeasured`. */
export function projectReport(project: Project, source: Source): ReportDocument {
  const { settings, db } = project;
  const photos = photoRows(db).map(({ id }): PhotoReport => {
    const photo = photoDetail(db, id);
    const { name, width, height, plantName: plant, variety, status, excludedFor, tags } = photo;
    const result = resultBy(source, photo);
    const report: PhotoReport = result
      ? photoReport(name, result, scaleSourceOf(settings, photo), { ...settings, task: photo.task })
      : { file: name, width, height, pxPerCm: null, flags: ['notMeasured'], detections: [], plants: [] };
    const places = placesInRow(report.plants);
    const mains = report.plants.flatMap(({ stems }) => stems.slice(0, 1));
    const positions = specimenPositions(places, photo.specimens.length);
    const lines = result?.kind === 'count' ? linesOf(photo, laneCountsOf(result), settings) : undefined;
    const plants =
      lines?.map((line) => ({ stems: [], ...line })) ??
      report.plants.map((each, index) => {
        const overrules = overrulesFor(photo.overrules, mains, index, source === 'model');
        const name =
          photo.specimens.length > 1
            ? (photo.specimens[positions[index]]?.name ?? null)
            : rowPlantName(plant, places[index]);
        return {
          ...each,
          traits: overruled(each.traits, overrules),
          ...(overrules.length > 0 && { overrules }),
          ...(Math.max(photo.specimens.length, places.length) > 1 && { plant: name }),
          ...(photo.specimens.length > 1 && { variety: photo.specimens[positions[index]]?.variety ?? null }),
        };
      });
    return { ...report, sha256: storedFile(db, id).hash, plants, plant, variety, status, excludedFor, tags };
  });
  return photoDocument({
    photos,
    errors: failedFiles(db).map(reportedError),
    note: noticesOf(settings).join(' ') || undefined,
  });
}

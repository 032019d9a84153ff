import { DEFAULT_PLAN, type SplitName, type SplitPlan } from '#core/dataset/split';
import type { Project } from '../../store/project';
import { datasetPhotos, storedPlan, updateSplit, type DatasetPhoto } from '../../store/splits';
import { findNearDuplicates } from './find-near-duplicates';

export interface SplitPhotos {
  plan: SplitPlan;
  parts: Record<SplitName, DatasetPhoto[]>;
}

export const isAccepted = ({ status }: DatasetPhoto): boolean => status === 'accepted';

/**
 * Brings the project's split up to date, making the default one if there is none, and gives each part's photos.
 * With `changes`, the split that they describe becomes the project's.
 */
export async function splitPhotos(
  project: Project,
  changes: Partial<SplitPlan> = {},
  isWanted = isAccepted,
): Promise<SplitPhotos> {
  const { db } = project;
  const photos = datasetPhotos(db).filter(isWanted);
  await findNearDuplicates(project, photos);
  const stored = storedPlan(db) ?? DEFAULT_PLAN;
  const { ratio = stored.ratio, seed = stored.seed, groupBy = stored.groupBy } = changes;
  const plan = { ratio, seed, groupBy };
  // A photo accepted meanwhile has not been compared yet, and waits for the next update.
  const ids = new Set(photos.map(({ id }) => id));
  const parts = updateSplit(db, plan, ({ id }) => ids.has(id));
  const photosIn = (part: SplitName): DatasetPhoto[] => photos.filter(({ id }) => parts.get(id) === part);
  return { plan, parts: { train: photosIn('train'), test: photosIn('test'), validation: photosIn('validation') } };
}

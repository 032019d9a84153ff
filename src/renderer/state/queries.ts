// The one cache of the engine's answers, and the one map from its events to the answers that they outdate.
import { QueryClient, useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type { AnswerOf, AppEvent, CallName } from '#core/api/calls';
import { Problem, problemOf } from '#core/problem';
import type { PhotoDetail } from '#core/project';
import { call, showProblem, type Arguments } from '../bridge';

export const queries = new QueryClient({
  // The engine says when something changes, and it is never offline.
  defaultOptions: {
    queries: { staleTime: Infinity, retry: false, networkMode: 'always', structuralSharing: false, gcTime: 30_000 },
  },
});

const REPORTS: CallName[] = ['trialReport', 'gallery', 'detectionReport', 'datasetSummary', 'trainingNeeds', 'runs'];
const OUTDATED_BY: Partial<Record<AppEvent['kind'], CallName[] | 'all'>> = {
  project: [...REPORTS, 'models', 'recentProjects'],
  photos: [...REPORTS, 'plants', 'previewNames', 'conflictPictures'],
  jobs: ['jobProblems'],
  readings: ['trialReport', 'photo'],
  split: ['datasetSummary', 'trainingNeeds', 'detectionReport'],
  sheets: ['previewSheet'],
  labels: ['previewLabels'],
  models: ['models', 'training', 'trainingNeeds', 'trialReport', 'detectionReport'],
  changed: 'all',
  engineRestarted: 'all',
};
/** A batch sends events all the time, and a large report takes a second: what is on screen follows it at this pace. */
const BATCH_REFRESH_MS = 3000;
let batchTimer: number | undefined;

export function outdate({ kind }: AppEvent, isInBatch: boolean): void {
  const names = OUTDATED_BY[kind] ?? [];
  const waits = isInBatch && (kind === 'photos' || kind === 'jobs');
  const predicate = ({ queryKey }: { queryKey: readonly unknown[] }): boolean =>
    names === 'all' || names.includes(queryKey[0] as CallName);
  void queries.invalidateQueries({ predicate, refetchType: waits ? 'none' : 'active' });
  if (!waits) return;
  batchTimer ??= window.setTimeout(() => {
    batchTimer = undefined;
    void queries.refetchQueries({ stale: true, type: 'active' }, { cancelRefetch: false });
  }, BATCH_REFRESH_MS);
}

/** A call's answer, kept up with the engine. */
export function useAnswer<Name extends CallName>(name: Name, ...argument: Arguments<Name>): AnswerOf<Name> | undefined {
  const { data, error } = useQuery(
    // An answer that is outdated is never shown to a screen that opens.
    {
      queryKey: [name, ...argument],
      queryFn: () => call(name, ...argument),

      gcTime: 0,
    },
    queries,
  );
  useEffect(() => {
    if (error && problemOf(error).code !== 'noProject') showProblem(problemOf(error));
  }, [error]);
  return data;
}

/** The last answer that there was, while the next is on its way, for as long as `subject` stays the same. */
export function useKept<Answer>(answer: Answer | undefined, subject?: unknown): Answer | undefined {
  const last = useRef({ answer, subject });
  if (answer !== undefined || subject !== last.current.subject) last.current = { answer, subject };
  return last.current.answer;
}

/** Shows a change before the engine has confirmed it. An answer that is on its way would be older. */
export function changeAnswer<Name extends CallName>(
  key: [Name, ...Arguments<Name>],
  change: (answer: AnswerOf<Name>) => AnswerOf<Name>,
): void {
  void queries.cancelQueries({ queryKey: key }, { revert: false });
  const isOutdated = queries.getQueryState(key)?.isInvalidated;
  queries.setQueryData<AnswerOf<Name>>(key, (answer) => answer && change(answer));
  if (isOutdated) void queries.invalidateQueries({ queryKey: key, refetchType: 'none' });
}

/** A photo with its prediction and labels. The engine answers in order, so this has every edit sent before it. */
export const loadPhoto = (id: string): Promise<PhotoDetail> =>
  queries.fetchQuery({ queryKey: ['photo', id], queryFn: () => call('photo', id) }).catch((error: unknown) => {
    if (error instanceof Problem) throw error;
    // An edit has overtaken the answer.
    return loadPhoto(id);
  });

export const usePhoto = (id: string): PhotoDetail | undefined =>
  useQuery({ queryKey: ['photo', id], queryFn: () => call('photo', id) }, queries).data;

export const forgetPhoto = (id: string): void => void queries.invalidateQueries({ queryKey: ['photo', id] });

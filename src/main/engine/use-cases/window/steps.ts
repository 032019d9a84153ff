// The window's calls that change a project. Each is one step of its history.
import { basename } from 'node:path';
import type { Handlers } from '#core/api/calls';
import type { MergeCounts } from '#core/conflicts';
import { actionOf, type StepName } from '#core/history';
import { DEFAULT_MODEL_OPTIONS } from '#core/model/model-options';
import { t } from '#core/translate';
import { storedFile } from '../../store/photos';
import { plantName } from '../../store/plants';
import { Context } from '../context';
import { chooseSides, mergeFrom } from '../merge';
import { changeTags, editPhotos, showPhotos } from '../photos';
import { assignPhotos, enterReadings, fileByPattern, showReadings } from '../plants';
import { predict } from '../predict';
import { changeScaleForNew, changeSettings, renameClass, switchTask } from '../settings';
import { Session } from './session';

type StepCall =
  | 'edit'
  | 'tagPhotos'
  | 'setReadings'
  | 'movePhotos'
  | 'usePattern'
  | 'changeSettings'
  | 'changeScaleForNew'
  | 'changeTask'
  | 'renameClass'
  | 'predict'
  | 'resumeJob'
  | 'settleConflicts'
  | 'undo'
  | 'redo';

export function stepCalls(
  session: () => Session,
): Handlers<StepCall> & { mergeFrom(request: { folder: string }): Promise<MergeCounts> } {
  function step<T>(name: StepName, work: (context: Context) => T, announce?: (context: Context) => void): T {
    const { history, context } = session();
    return history.record(name, () => work(context), announce && (() => announce(context)));
  }

  function onPhotos(action: StepName['action'], photoIds: string[], work: (context: Context) => void): void {
    const subject = photoIds.length === 1 ? storedFile(session().context.db, photoIds[0]).name : undefined;
    step({ action, subject, photoIds }, work, (context) => showPhotos(context, photoIds));
  }

  async function travel(way: 'undo' | 'redo'): Promise<StepName | null> {
    const open = session();
    return open.context.holdFor(open.history.travel(way)).finally(() => open.gather());
  }

  return {
    edit: (edits) =>
      onPhotos(
        actionOf(edits[0]),
        edits.map(({ photoId }) => photoId),
        (context) => editPhotos(context, edits),
      ),
    tagPhotos: (request) => onPhotos('tags', request.photoIds, (context) => changeTags(context, request)),
    setReadings(readings) {
      const count = new Set(readings.map(({ plantId }) => plantId)).size;
      const [reading] = readings;
      const subject = count === 1 ? plantName(session().context.db, reading.plantId) : t('history.plants', { count });
      step(
        { action: 'readings', subject, reading },
        (context) => enterReadings(context, readings),
        (context) => showReadings(context, readings),
      );
    },
    movePhotos: (request) =>
      step({ action: 'move', subject: request.plants.join(', ') }, (context) => assignPhotos(context, request)),
    usePattern: (pattern) => step({ action: 'pattern' }, (context) => fileByPattern(context, pattern)),
    changeSettings(settings) {
      const { context } = session();
      // Undoing the answers to a new project's first questions would only ask them again.
      if (context.project.settings.discAsked && settings.discAsked !== false)
        step({ action: 'settings' }, () => changeSettings(context, settings));
      else changeSettings(context, settings);
    },
    changeScaleForNew: (scale) => step({ action: 'settings' }, (context) => changeScaleForNew(context, scale)),
    async changeTask(task) {
      const { context, history } = session();
      if (task === context.project.settings.task) return;
      await session().teaching.end(false);
      await switchTask(context, task);
      history.clear();
    },
    renameClass: (names) =>
      step({ action: 'renameClass', subject: names.from }, (context) => renameClass(context, names)),
    predict: () => step({ action: 'predict' }, (context) => predict(context, DEFAULT_MODEL_OPTIONS)),
    resumeJob(id) {
      const { kind, done, total } = session().context.jobs.statuses.find((job) => job.id === id) ?? {};
      const subject = t('history.files', { count: (total ?? 0) - (done ?? 0) });
      step({ action: kind === 'predict' ? kind : 'import', subject }, ({ jobs }) => jobs.resume(id));
    },
    mergeFrom: ({ folder }) =>
      step({ action: 'merge', subject: basename(folder) }, (context) =>
        context.holdFor(mergeFrom(context, folder, () => undefined)),
      ),
    settleConflicts: (choice) => step({ action: 'conflicts' }, (context) => chooseSides(context, choice)),
    undo: () => travel('undo'),
    redo: () => travel('redo'),
  };
}

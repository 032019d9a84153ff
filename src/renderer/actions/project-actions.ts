import { notifications } from '@mantine/notifications';
import {
  IconCamera,
  IconFileSpreadsheet,
  IconFolderOpen,
  IconFolderPlus,
  IconHelp,
  IconPhotoPlus,
  IconPlayerPlay,
  IconPlus,
  IconQrcode,
  IconSchool,
  IconSettings,
  IconTableImport,
} from '@tabler/icons-react';
import { Problem } from '#core/problem';
import { taskOf } from '#core/tasks/definitions';
import { t } from '#core/translate';
import { call, inBackground, send, tell } from '../bridge';
import { detectionRequestOnShow } from '../models/model-state';
import { startTeaching } from '../models/teaching';
import { settingsOf, showDialog, trialRequestOf, useSession } from '../state/session';
import { allOf, hasPhotos, hasProject, type ActionMenu } from './action';

const sayIfSaved = (saving: Promise<string | null>): void =>
  inBackground(saving.then((name) => name !== null && tell(t('header.savedAs', { name }))));

const saveReport = (): void =>
  sayIfSaved(
    call(
      'saveReport',
      trialRequestOf(useSession.getState()) ?? detectionRequestOnShow() ?? { kind: 'photos', source: 'current' },
    ),
  );

async function merge(): Promise<void> {
  const note = notifications.show({ message: t('merge.busy'), loading: true, autoClose: false });
  const counts = await call('mergeProject').finally(() => notifications.hide(note));
  if (!counts) return;
  const { missing, ...added } = counts;
  tell(t('merge.done', added));
  if (missing.length > 0) throw new Problem('mergeMissing', { count: missing.length, name: missing[0] });
}

export const FILE_MENU: ActionMenu = {
  name: 'file',
  groups: [
    [
      { id: 'newProject', keys: ['Ctrl+N'], icon: IconPlus, run: () => send('newProject') },
      { id: 'openProject', keys: ['Ctrl+O'], icon: IconFolderOpen, run: () => send('openProject') },
      { id: 'openSample', run: () => send('openSample') },
      { id: 'closeProject', isAvailable: hasProject, run: () => send('closeProject') },
    ],
    [
      { id: 'addFolder', keys: ['Ctrl+U'], icon: IconFolderPlus, run: () => send('addPhotos', 'folder') },
      { id: 'addSheet', icon: IconTableImport, run: () => send('addPhotos', 'sheet') },
      { id: 'addFiles', icon: IconPhotoPlus, run: () => send('addPhotos', 'files') },
    ],
    allOf(
      [
        { id: 'watchFolder', icon: IconCamera, run: () => send('watchFolder') },
        {
          id: 'stopWatching',
          isAvailable: () => useSession.getState().watched !== null,
          run: () => send('stopWatching'),
        },
        { id: 'pattern', run: () => showDialog('pattern') },
      ],
      hasProject,
    ),
    allOf(
      [
        { id: 'predict', icon: IconPlayerPlay, isAvailable: hasPhotos, run: () => send('predict') },
        {
          id: 'teach',
          icon: IconSchool,
          isAvailable: () => hasPhotos() && taskOf(settingsOf(useSession.getState()).task).kind === 'count',
          run: startTeaching,
        },
        { id: 'saveReport', keys: ['Ctrl+Shift+S'], icon: IconFileSpreadsheet, run: saveReport },
        { id: 'saveObservations', run: () => sayIfSaved(call('saveReport', { kind: 'observations' })) },
        { id: 'saveTags', icon: IconQrcode, run: () => sayIfSaved(call('saveTags', 'tags')) },
        { id: 'saveCardTags', run: () => sayIfSaved(call('saveTags', 'cardTags')) },
      ],
      hasProject,
    ),
    [{ id: 'saveCard', run: () => sayIfSaved(call('saveTags', 'card')) }],
    allOf(
      [
        { id: 'mergeProject', run: () => inBackground(merge()) },
        { id: 'check', run: () => showDialog('check') },
        { id: 'backups', run: () => showDialog('backups') },
      ],
      hasProject,
    ),
    allOf([{ id: 'settings', keys: ['Ctrl+,'], icon: IconSettings, run: () => showDialog('settings') }], hasProject),
  ],
};

export const HELP_MENU: ActionMenu = {
  name: 'help',
  groups: [
    [{ id: 'help', keys: ['?', 'F1'], icon: IconHelp, run: () => showDialog('help') }],
    // roLabelImg's keys for things that are not needed here say so, and do not fall silent.
    [
      { id: 'aboutSaving', keys: ['Ctrl+S', 'Ctrl+R'], run: () => tell(t('review.noSaving')) },
      { id: 'aboutOverhang', keys: ['O'], run: () => tell(t('review.overhang')) },
    ],
  ],
};

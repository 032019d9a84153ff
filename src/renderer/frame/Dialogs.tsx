import { Modal } from '@mantine/core';
import type { ComponentType, ReactNode } from 'react';
import { t } from '#core/translate';
import { HelpSheet } from '../actions/HelpSheet';
import { send } from '../bridge';
import { ClassesForm, RelabelForm } from '../photos/ClassForms';
import { ExcludeForm } from '../photos/ExcludeForm';
import { LanesForm } from '../photos/LanesForm';
import { MoveForm } from '../photos/MoveForm';
import { PatternForm } from '../photos/PatternForm';
import { TagsForm } from '../photos/TagsForm';
import { BackupList } from '../project/BackupList';
import { ConflictList } from '../project/Conflicts';
import { ProjectCheckView } from '../project/ProjectCheckView';
import { showDialog, useSession, type Dialog } from '../state/session';
import { FirstQuestions, SettingsForm } from './SettingsForms';

const CONTENTS: Record<Dialog, ComponentType> = {
  help: HelpSheet,
  settings: SettingsForm,
  classes: ClassesForm,
  exclude: ExcludeForm,
  relabel: RelabelForm,
  move: MoveForm,
  lanes: LanesForm,
  tags: TagsForm,
  pattern: PatternForm,
  backups: BackupList,
  check: ProjectCheckView,
  conflicts: ConflictList,
};

const WIDTHS: Partial<Record<Dialog, number>> = { help: 1080, pattern: 600, lanes: 600, check: 760, conflicts: 980 };

export function Dialogs(): ReactNode {
  const dialog = useSession((session) => session.dialog);
  const isNew = useSession(
    ({ project, rows, jobs }) => project?.settings.discAsked === false && Boolean(rows?.size || jobs.length),
  );
  if (isNew) {
    return (
      <Modal
        opened
        centered
        title={t('tasks.title')}
        closeOnClickOutside={false}
        onClose={() => send('changeSettings', { discAsked: true })}
      >
        <FirstQuestions />
      </Modal>
    );
  }
  if (!dialog) return null;
  const Content = CONTENTS[dialog];
  return (
    <Modal
      opened
      centered
      returnFocus={false}
      title={t(`titles.${dialog}`)}
      size={WIDTHS[dialog] ?? 'md'}
      onClose={() => showDialog(null)}
    >
      <Content />
    </Modal>
  );
}

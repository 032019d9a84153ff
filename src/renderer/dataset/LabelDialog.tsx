import './dataset.css';
import { Button, Group, Modal, Stack } from '@mantine/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { ImportChoices, ImportResult } from '#core/dataset/label-import';
import { importSentences } from '#core/dataset/sentences';
import { taskOf } from '#core/tasks/definitions';
import type { TaskName } from '#core/tasks/task';
import { t } from '#core/translate';
import { call, send } from '../bridge';
import { Problems, Sentences, Working } from '../frame/Outcome';
import { useAnswer } from '../state/queries';
import { useSession, useSettings } from '../state/session';
import { useWork } from '../state/work';
import { LabelChoices } from './LabelChoices';

/** The form arrives after the dialog has opened, too late for the dialog's own choice of focus. */
const focusSubmit = (form: HTMLElement | null): void =>
  form?.querySelector<HTMLElement>('[type=submit]')?.focus({ preventScroll: true });

function Importing(): ReactNode {
  const labels = useWork((work) => work.labels);
  const photos = useSession(({ jobs }) => jobs.find(({ state }) => state === 'running'));
  return (
    <Working
      label={t(labels ? 'dataset.preview.storing' : 'dataset.preview.addingPhotos')}
      progress={labels ?? photos}
      onStop={() => send('stopWork', 'labels')}
    />
  );
}

function Imported({ result, onClose }: { result: ImportResult; onClose: () => void }): ReactNode {
  const { problems } = result;
  return (
    <Stack gap="sm">
      <Sentences sentences={importSentences(result)} />
      <Problems title={t('dataset.preview.problems', { count: problems.length })} problems={problems} />
      <Group justify="flex-end">
        <Button autoFocus onClick={onClose}>
          {t('dataset.done')}
        </Button>
      </Group>
    </Stack>
  );
}

/** Shows what the dropped label files hold. Nothing is imported until the person agrees. */
export function LabelDialog(): ReactNode {
  const preview = useAnswer('previewLabels') ?? null;
  const [stage, setStage] = useState<'preview' | 'importing' | ImportResult>('preview');

  const isShown = preview !== null || stage !== 'preview';
  // A new project's question about its scale would open over this dialog, so it is put off until this has closed.
  const { discAsked } = useSettings();
  const owesQuestion = useRef(false);
  useEffect(() => {
    if (isShown || !owesQuestion.current) return;
    owesQuestion.current = false;
    send('changeSettings', { discAsked: false });
  }, [isShown]);

  async function importLabels(task: TaskName, choices: ImportChoices): Promise<void> {
    setStage('importing');
    useWork.setState({ labels: undefined });
    let result: ImportResult | null = null;
    try {
      await call('changeTask', task);
      if (!discAsked) {
        owesQuestion.current = taskOf(task).scale !== 'none';
        await call('changeSettings', { discAsked: true });
      }
      result = await call('importLabels', choices);
    } finally {
      setStage(result ?? 'preview');
    }
  }

  if (!isShown) return null;
  const isDone = typeof stage === 'object';
  const isBusy = !isDone && (stage === 'importing' || preview === 'reading');
  const close = (): void => (isDone ? setStage('preview') : isBusy ? undefined : send('passOverLabels', 'all'));
  return (
    <Modal
      opened
      centered
      size={720}
      title={t(isDone ? 'dataset.preview.doneTitle' : 'dataset.preview.title')}
      withCloseButton={!isBusy}
      closeOnClickOutside={false}
      onClose={close}
    >
      {isDone && <Imported result={stage} onClose={close} />}
      {stage === 'importing' && <Importing />}
      {stage === 'preview' && preview === 'reading' && <Working label={t('dataset.preview.reading')} />}
      {preview && preview !== 'reading' && (
        // Hidden and not removed, so that the choices outlast a stop or a problem.
        <div className="dataset-preview" ref={focusSubmit} hidden={stage !== 'preview'}>
          <LabelChoices key={JSON.stringify(preview.classes)} preview={preview} onImport={importLabels} />
        </div>
      )}
    </Modal>
  );
}

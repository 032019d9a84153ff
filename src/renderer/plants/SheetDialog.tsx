import { Alert, Button, Group, Modal, NativeSelect, Table, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { ArgumentOf } from '#core/api/calls';
import { MEANINGS } from '#core/sheets/columns';
import { isMeasuredTrait } from '#core/traits/trait-names';
import { explain, t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { Form } from '../frame/Form';
import { useAnswer, useKept } from '../state/queries';
import { useTask } from '../state/session';

type Choices = ArgumentOf<'previewSheet'>;

/** Shows how the waiting sheet would be read. Nothing is imported until the person agrees. */
export function SheetDialog(): ReactNode {
  const [chosen, setChosen] = useState<Choices>({});
  const preview = useKept(useAnswer('previewSheet', chosen));
  const { traits } = useTask();
  if (!preview) return null;
  const { name, columns, outcome } = preview;
  const asked = 'value' in outcome ? outcome.value.mayCountMainStem : [];
  const answer = (meaning: 'branches' | 'stems'): void =>
    setChosen({ ...chosen, ...Object.fromEntries(asked.map((heading) => [heading, meaning])) });
  const settle = (columns: Choices | null): Promise<void> => call('settleSheet', columns).then(() => setChosen({}));
  const skip = (): void => inBackground(settle(null));
  const options = MEANINGS.filter(
    (value) => !isMeasuredTrait(value) || traits.includes(value) || columns.some(({ meaning }) => meaning === value),
  ).map((value) => ({ value, label: isMeasuredTrait(value) ? t(`traits.${value}`) : t(`meanings.${value}`) }));
  const body = columns.map(({ heading, meaning, examples }) => [
    heading,
    <Text size="xs" c="dimmed" truncate maw={260}>
      {examples.join(' · ')}
    </Text>,
    <NativeSelect
      size="xs"
      aria-label={heading}
      error={meaning === 'ambiguous'}
      data={
        meaning === 'ambiguous'
          ? [{ value: meaning, label: t('meanings.ambiguous'), disabled: true }, ...options]
          : options
      }
      value={meaning}
      onChange={({ target }) => setChosen({ ...chosen, [heading]: target.value as Choices[string] })}
    />,
  ]);
  return (
    <Modal opened centered size={720} title={t('sheetDialog.title', { name })} onClose={skip}>
      <Form
        submitLabel={t('sheetDialog.submit')}
        isValid={'value' in outcome && asked.length === 0}
        onSubmit={() => settle(chosen)}
        other={
          <Button variant="default" onClick={skip}>
            {t('sheetDialog.skip')}
          </Button>
        }
      >
        <Table
          fz="sm"
          verticalSpacing={4}
          data={{ head: [t('sheetDialog.column'), t('sheetDialog.examples'), t('sheetDialog.meaning')], body }}
        />
        {asked.length > 0 && (
          <Alert p="xs" title={t('sheetDialog.mainStem', { column: asked[0] })}>
            <Group gap="xs">
              {(['branches', 'stems'] as const).map((meaning) => (
                <Button key={meaning} size="xs" variant="default" onClick={() => answer(meaning)}>
                  {t(`sheetDialog.${meaning}`)}
                </Button>
              ))}
            </Group>
          </Alert>
        )}
        {'value' in outcome ? (
          <Text size="sm">{t('sheetDialog.summary', outcome.value)}</Text>
        ) : (
          <Alert color="red" p="xs">
            {explain(outcome.problem)}
          </Alert>
        )}
      </Form>
    </Modal>
  );
}

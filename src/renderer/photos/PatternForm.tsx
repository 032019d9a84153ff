import { Autocomplete, Table, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { AnswerOf } from '#core/api/calls';
import { BY_CODE } from '#core/sheets/name-pattern';
import { explain, t } from '#core/translate';
import { call, inBackground } from '../bridge';
import { Form } from '../frame/Form';
import { Segments } from '../frame/controls';
import { useAnswer, useKept } from '../state/queries';
import { showDialog, useSettings } from '../state/session';
import { useSuggestedPattern } from './PatternOffer';

const WAYS = ['name', 'pattern', 'code'] as const;
const USUAL = ['{plant}_*', '{plant}-*', '{plant}/*', '{variety}/{plant}_*', '{variety}_{block}_{plant}_*'];

async function applyPattern(pattern: string): Promise<void> {
  await call('usePattern', pattern);
  showDialog(null);
}

function Preview({ outcome }: { outcome: AnswerOf<'previewNames'> }): ReactNode {
  if ('problem' in outcome) return null;
  const { examples, ...counts } = outcome.value;
  const fields = (['variety', 'block', 'plot'] as const).filter((field) => examples.some(({ parts }) => parts[field]));
  const body = examples.map(({ photo, plant, parts }) => [
    photo,
    plant ?? t('pattern.unmatched'),
    ...fields.map((field) => parts[field]),
  ]);
  const head = [t('columns.file'), t('columns.plant'), ...fields.map((field) => t(`meanings.${field}`))];
  return (
    <>
      <Table fz="xs" verticalSpacing={3} style={{ overflowWrap: 'anywhere' }} data={{ head, body }} />
      <Text size="sm" role="status">
        {t('pattern.summary', counts)}
      </Text>
    </>
  );
}

/** How the photos that are in no plan find their plants. */
export function PatternForm(): ReactNode {
  const stored = useSettings().namePattern;
  const suggested = useSuggestedPattern();
  const [way, setWay] = useState<(typeof WAYS)[number]>(stored === BY_CODE ? 'code' : 'pattern');
  const [typed, setTyped] = useState((stored !== BY_CODE && stored) || (suggested ?? USUAL[0]));
  const outcome = useKept(useAnswer('previewNames', typed));
  const problem = outcome && 'problem' in outcome && explain(outcome.problem);
  return (
    <Form
      submitLabel={t('settings.apply')}
      isValid={way !== 'pattern' || !problem}
      onSubmit={() => inBackground(applyPattern({ name: '', pattern: typed, code: BY_CODE }[way]))}
    >
      <Segments options={WAYS} nameOf={(each) => t(`pattern.${each}.name`)} value={way} onChange={setWay} />
      <Text size="sm" c="dimmed">
        {t(`pattern.${way}.about`)}
      </Text>
      {way === 'pattern' && (
        <Autocomplete
          aria-label={t('pattern.pattern.name')}
          maxLength={200}
          data={USUAL}
          filter={({ options }) => options}
          openOnFocus={false}
          value={typed}
          onChange={setTyped}
          error={problem}
        />
      )}
      {way === 'pattern' && outcome && <Preview outcome={outcome} />}
    </Form>
  );
}

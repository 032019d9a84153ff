import { Button, Modal, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { PhotoDetail } from '#core/project';
import { valueOfText } from '#core/sheets/readings';
import { overruleSchema, type Overrule } from '#core/traits/overrules';
import { isCount } from '#core/traits/trait-names';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { Form } from '../../frame/Form';
import { setOverrules } from '../../state/review-commands';

interface Props extends Pick<Overrule, 'plant' | 'trait'> {
  photo: PhotoDetail;
  /** What this plant's trait has now. */
  known: Overrule | undefined;
  onClose: () => void;
}

/** Types a value over one trait, or voids it. */
export function OverruleDialog({ photo, plant, trait, known, onClose }: Props): ReactNode {
  const [typed, setTyped] = useState(String(known?.value ?? ''));
  const [reason, setReason] = useState(known?.reason ?? '');
  const value = valueOfText(typed, trait);
  const isNumber = overruleSchema.shape.value.safeParse(value).success;
  const isWhole = !value || !isCount(trait) || Number.isInteger(value);
  const isValid = isNumber && isWhole && (value !== null || reason.trim() !== '');

  function close(word?: Overrule): void {
    const others = photo.overrules.filter((each) => each !== known);
    setOverrules(photo, word ? [...others, word] : others);
    onClose();
  }

  return (
    <Modal opened centered title={traitName(trait)} onClose={onClose}>
      <Form
        submitLabel={t(value === null ? 'overrules.void' : 'overrules.use')}
        isValid={isValid}
        onSubmit={() => close({ plant, trait, value: value ?? null, reason: reason.trim() })}
        other={
          known && (
            <Button variant="default" onClick={() => close()}>
              {t('overrules.clear')}
            </Button>
          )
        }
      >
        <TextInput
          data-autofocus
          label={t('overrules.value')}
          description={t('overrules.about')}
          value={typed}
          error={isNumber ? !isWhole && t('overrules.whole') : t('plants.notANumber', { text: typed })}
          onChange={({ target }) => setTyped(target.value)}
        />
        <TextInput
          label={t('exclude.reason')}
          maxLength={500}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
      </Form>
    </Modal>
  );
}

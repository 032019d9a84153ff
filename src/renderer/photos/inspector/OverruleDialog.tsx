import { Button, Modal, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { PhotoDetail } from '#core/project';
import { overruleSchema, type Overrule } from '#core/traits/overrules';
import { isCount } from '#core/traits/trait-names';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { DecimalInput, Form } from '../../frame/Form';
import { overrule } from '../../state/review-commands';

interface Props extends Pick<Overrule, 'plant' | 'trait'> {
  photo: PhotoDetail;
  onClose: () => void;
}

/** Types a value over one trait, or voids it. */
export function OverruleDialog({ photo, plant, trait, onClose }: Props): ReactNode {
  const known = photo.overrules.find((each) => each.plant === plant && each.trait === trait);
  const [typed, setTyped] = useState<string | number>(known?.value ?? '');
  const [reason, setReason] = useState(known?.reason ?? '');
  const value = typed === '' ? null : Number(typed);
  const isWhole = value === null || !isCount(trait) || Number.isInteger(value);
  const isValid =
    isWhole && overruleSchema.shape.value.safeParse(value).success && (value !== null || reason.trim() !== '');

  function close(word?: Pick<Overrule, 'value' | 'reason'>): void {
    overrule(photo, { plant, trait }, word);
    onClose();
  }

  return (
    <Modal opened centered title={traitName(trait)} onClose={onClose}>
      <Form
        submitLabel={t(value === null ? 'overrules.void' : 'overrules.use')}
        isValid={isValid}
        onSubmit={() => close({ value, reason: reason.trim() })}
        other={
          known && (
            <Button variant="default" onClick={() => close()}>
              {t('overrules.clear')}
            </Button>
          )
        }
      >
        <DecimalInput
          data-autofocus
          label={t('overrules.value')}
          description={t('overrules.about')}
          value={typed}
          error={!isWhole && t('overrules.whole')}
          onChange={setTyped}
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

import { TagsInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { t } from '#core/translate';
import { send } from '../bridge';
import { Form } from '../frame/Form';
import { photosInHand, untick } from '../state/review-commands';
import { showDialog, useSession } from '../state/session';

export function TagsForm(): ReactNode {
  const rows = useSession((session) => session.rows);
  const [photoIds] = useState(() => photosInHand().map(({ id }) => id));
  const tagsOf = (id: string): string[] => rows?.get(id)?.tags ?? [];
  const shared = tagsOf(photoIds[0]).filter((tag) => photoIds.every((id) => tagsOf(id).includes(tag)));
  const [tags, setTags] = useState(shared);
  function submit(): void {
    send('tagPhotos', { photoIds, add: tags, remove: shared.filter((tag) => !tags.includes(tag)) });
    untick();
    showDialog(null);
  }
  return (
    <Form submitLabel={t('settings.apply')} isValid onSubmit={submit}>
      <TagsInput
        data-autofocus
        label={t('tags.label', { count: photoIds.length })}
        description={t('tags.about')}
        maxLength={100}
        splitChars={[',', '，']}
        data={[...new Set([...(rows?.values() ?? [])].flatMap((row) => row.tags))]}
        value={tags}
        onChange={setTags}
      />
    </Form>
  );
}

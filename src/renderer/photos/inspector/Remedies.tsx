// What one click can do about a reason to look at a photo.
import { Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { chordLength } from '#core/geometry/path';
import { measuredPlants } from '#core/measurement';
import { marksOf } from '#core/photo-sources';
import type { PhotoDetail } from '#core/project';
import type { Reason } from '#core/review/priority';
import { discLetter, distinctDiscs } from '#core/scale/choose-disc';
import { scaleSourceOf } from '#core/scale/scale';
import { taskOf } from '#core/tasks/definitions';
import { t } from '#core/translate';
import { ActionButton } from '../../actions/ActionButton';
import { send } from '../../bridge';
import { chooseTool, useEditor } from '../../state/editor';
import { pickCard, pickDisc } from '../../state/scale-commands';
import { useSession, useSettings } from '../../state/session';

/** They are lettered as on the canvas. Each says how tall it would make the plant, which a person can judge. */
function DiscChoices({ photo }: { photo: PhotoDetail }): ReactNode {
  const { discCm } = scaleSourceOf(useSettings(), photo);
  const main = useEditor(({ measurement }) => measuredPlants(measurement).at(0)?.stems[0]);
  return (
    <Stack gap={4}>
      {distinctDiscs(marksOf(photo).discs).map((disc, index) => (
        <Button key={index} size="compact-xs" variant="default" onClick={() => pickDisc(photo, index)}>
          {main && discCm
            ? t('scale.pickWithHeight', {
                letter: discLetter(index),
                heightCm: ((chordLength(main) * discCm) / disc.w).toFixed(0),
              })
            : t('scale.pick', { letter: discLetter(index) })}
        </Button>
      ))}
      {marksOf(photo).card && (
        <Button size="compact-xs" variant="default" onClick={() => pickCard(photo)}>
          {t('scale.pickCard')}
        </Button>
      )}
      <Button size="compact-xs" variant="subtle" onClick={() => chooseTool('ruler')}>
        {t('scale.pickNone')}
      </Button>
    </Stack>
  );
}

export function Remedies({ photo, reason }: { photo: PhotoDetail; reason: Reason }): ReactNode {
  if (reason.kind === 'flag' && reason.flag === 'doubtfulScale') return <DiscChoices photo={photo} />;
  if (reason.kind === 'flag' && reason.flag === 'unfamiliar')
    return taskOf(photo.task).kind === 'count' ? (
      <ActionButton id="teach" size="compact-xs" variant="light" />
    ) : (
      <Button size="compact-xs" variant="light" onClick={() => useSession.setState({ screen: 'models' })}>
        {t('models.training.title')}
      </Button>
    );
  if (reason.kind !== 'stray') return null;
  return (
    <Group gap={4}>
      {photo.suggestedPlants.map((name) => (
        <Button
          key={name}
          size="compact-xs"
          variant="light"
          onClick={() => send('movePhotos', { photoIds: [photo.id], plants: [name] })}
        >
          {t('stray.moveTo', { name })}
        </Button>
      ))}
      <ActionButton id="move" size="compact-xs" />
    </Group>
  );
}

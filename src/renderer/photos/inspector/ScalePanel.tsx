import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { distance } from '#core/geometry/point';
import { discOf } from '#core/photo-sources';
import type { PhotoDetail, PhotoRow } from '#core/project';
import { t } from '#core/translate';
import { ActionButton } from '../../actions/ActionButton';
import { DecimalInput } from '../../frame/Form';
import { chooseTool, useEditor, usePhotoTask } from '../../state/editor';
import { correctScale, listedPhotosLikeThis, setScaleOf } from '../../state/review-commands';
import { showDialog, useSettings } from '../../state/session';

/** A shorter line would make a scale that is mostly the pointer's error. */
const SHORTEST_PX = 10;

function ScaleFromRuler({ photo }: { photo: PhotoDetail }): ReactNode {
  const lengthPx = useEditor(({ marks }) => (marks.length === 2 ? distance(marks[0], marks[1]) : 0));
  const [lengthCm, setLengthCm] = useState<string | number>('');
  const [many] = useState(listedPhotosLikeThis);
  const isReady = lengthPx >= SHORTEST_PX && Number(lengthCm) > 0;
  function apply(photos: PhotoRow[]): void {
    if (!isReady) return;
    setScaleOf(photos, lengthPx / Number(lengthCm));
    chooseTool('select');
  }
  return (
    <>
      <DecimalInput
        size="xs"
        label={t('scale.lineIs')}
        description={t('scale.lineAdvice')}
        value={lengthCm}
        onChange={setLengthCm}
        onKeyDown={({ key }) => key === 'Enter' && apply([photo])}
      />
      <Group gap={6} grow>
        <Button size="xs" px={4} disabled={!isReady} onClick={() => apply([photo])}>
          {t('scale.thisPhoto')}
        </Button>
        {many.length > 1 && (
          <Button size="xs" px={4} variant="default" disabled={!isReady} onClick={() => apply(listedPhotosLikeThis())}>
            {t('scale.listed', { count: many.length })}
          </Button>
        )}
      </Group>
    </>
  );
}

/** For a fixed camera, where one disc holds for a whole series. */
function DiscForMany({ photo }: { photo: PhotoDetail }): ReactNode {
  const disc = discOf(photo);
  const count = listedPhotosLikeThis().length;
  return (
    typeof disc === 'object' &&
    count > 1 && (
      <Button size="xs" variant="default" onClick={() => correctScale({ disc }, listedPhotosLikeThis())}>
        {t('scale.discForListed', { count })}
      </Button>
    )
  );
}

export function ScalePanel({ photo }: { photo: PhotoDetail }): ReactNode {
  const { discCm, cmPerPx } = useSettings();
  const { scale } = usePhotoTask();
  const [hasDisc, hasGround] = [scale === 'disc', scale === 'ground'];
  const pxPerCm = useEditor(({ measurement }) => measurement?.pxPerCm ?? null);
  const tool = useEditor((editor) => editor.tool);
  const { correction } = photo;
  const source = correction.pxPerCm
    ? t('scale.fromRuler')
    : hasDisc
      ? t(correction.disc ? 'scale.fromDrawnDisc' : 'scale.fromDisc', { discCm })
      : t('scale.fromGround', { cmPerPx });
  if (scale === 'none' && tool !== 'ruler') return null;
  return (
    <Stack className="section" gap={6} py={8}>
      <Group justify="space-between" gap="xs" wrap="nowrap" mih={22}>
        <Text size="xs" className="figures">
          {pxPerCm === null
            ? t(hasGround ? 'scale.noGround' : 'scale.none')
            : t('scale.value', { value: pxPerCm.toFixed(2) })}{' '}
          {pxPerCm !== null && (
            <Text span inherit c="dimmed">
              {source}
            </Text>
          )}
        </Text>
        {(correction.disc ?? correction.pxPerCm) ? (
          <ActionButton id="resetScale" size="compact-xs" flex="none">
            {t('scale.reset')}
          </ActionButton>
        ) : null}
        {(hasDisc ? discCm === null : hasGround) && pxPerCm === null && (
          <Anchor component="button" size="xs" flex="none" onClick={() => showDialog('settings')}>
            {t(hasDisc ? 'scale.enterDisc' : 'scale.enterGround')}
          </Anchor>
        )}
      </Group>
      {tool === 'ruler' && <ScaleFromRuler key={photo.id} photo={photo} />}
      {tool === 'disc' && <DiscForMany photo={photo} />}
    </Stack>
  );
}

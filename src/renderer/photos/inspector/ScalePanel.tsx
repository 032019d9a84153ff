import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { distance } from '#core/geometry/point';
import { traitsOfValues } from '#core/pixel-values';
import type { PhotoDetail, PhotoRow } from '#core/project';
import { scaleSourceOf } from '#core/scale/scale';
import { t } from '#core/translate';
import { ActionButton } from '../../actions/ActionButton';
import { DecimalInput } from '../../frame/Form';
import { chooseTool, useEditor, usePhotoTask } from '../../state/editor';
import { useQueue } from '../../state/queue';
import { correctScale, listedPhotosLikeThis, setScaleOf } from '../../state/scale-commands';
import { showDialog, useSession, useSettings } from '../../state/session';

/** A shorter line would make a scale that is mostly the pointer's error. */
const SHORTEST_PX = 10;

interface ForListedProps {
  kind: 'listed' | 'discForListed';
  disabled?: boolean;
  onApply: (photos: PhotoRow[]) => void;
}

/** For a fixed camera, where one scale holds for a whole series. Photos that have their own keep it, unless a person says otherwise. */
function ForListed({ kind, disabled, onApply }: ForListedProps): ReactNode {
  // Which photos are listed, and their scales, can change while the tool is out.
  useQueue((queue) => queue.ids);
  useSession((session) => session.rows);
  const settings = useSettings();
  const all = listedPhotosLikeThis();
  const lacking = all.filter(
    (row, index) => index === 0 || !row.values || !traitsOfValues(row.values, row, settings).pxPerCm,
  );
  const choices = [
    lacking.length > 1 && { photos: lacking, text: t(`scale.${kind}`, { count: lacking.length }) },
    all.length > lacking.length && {
      photos: all,
      text: t('scale.overruling', { total: all.length, count: all.length - lacking.length }),
    },
  ];
  return choices.map(
    (choice) =>
      choice && (
        <Button
          key={choice.text}
          size="xs"
          px={4}
          variant="default"
          disabled={disabled}
          onClick={() => onApply(choice.photos)}
        >
          {choice.text}
        </Button>
      ),
  );
}

function ScaleFromRuler({ photo }: { photo: PhotoDetail }): ReactNode {
  const lengthPx = useEditor(({ marks }) => (marks.length === 2 ? distance(marks[0], marks[1]) : 0));
  const [lengthCm, setLengthCm] = useState<string | number>('');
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
      <Button size="xs" disabled={!isReady} onClick={() => apply([photo])}>
        {t('scale.thisPhoto')}
      </Button>
      <ForListed kind="listed" disabled={!isReady} onApply={apply} />
    </>
  );
}

export function ScalePanel({ photo }: { photo: PhotoDetail }): ReactNode {
  const { discCm, cmPerPx } = scaleSourceOf(useSettings(), photo);
  const { scale } = usePhotoTask();
  const [hasDisc, hasGround] = [scale === 'disc', scale === 'ground'];
  const pxPerCm = useEditor(({ measurement }) => measurement?.pxPerCm ?? null);
  const tool = useEditor((editor) => editor.tool);
  const disc = useEditor(({ measurement }) => measurement?.disc);
  const card = useEditor(({ measurement }) => measurement?.card);
  const { correction } = photo;
  const source = correction.pxPerCm
    ? t('scale.fromRuler')
    : card
      ? t('scale.fromCard')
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
        {(correction.disc ?? correction.pxPerCm ?? correction.trustsCard) ? (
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
      {tool === 'disc' && disc && (
        <ForListed kind="discForListed" onApply={(photos) => correctScale({ disc }, photos)} />
      )}
    </Stack>
  );
}

import { Button, Checkbox, Group, SimpleGrid, Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode } from 'react';
import { NOTHING } from '#core/annotation/annotation';
import type { PhotoRow } from '#core/project';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { storedReview, toggled } from '../state/editor';
import { showOnCanvas } from '../state/navigation';
import { usePhoto } from '../state/queries';
import { isUnreviewed, useQueue } from '../state/queue';
import { priorityIn, useSession } from '../state/session';
import { PhotoFacts } from './PhotoFacts';
import { SkeletonPicture } from './SkeletonPicture';

const TILE = { width: 240, height: 214 };

const Tile = memo(function Tile({ id }: { id: string }): ReactNode {
  const row = useSession(({ rows }) => rows?.get(id));
  const photo = usePhoto(id);
  const isTicked = useQueue(({ ticked }) => ticked.has(id));
  const tick = (): void => useQueue.setState(({ ticked }) => ({ ticked: toggled(ticked, id) }));
  return (
    row && (
      <div className="tile" data-ticked={isTicked} onClick={tick} onDoubleClick={() => showOnCanvas(id)}>
        <SkeletonPicture photo={row} annotation={photo ? storedReview(photo) : NOTHING} />
        <Group gap={8} px={10} py={6} wrap="nowrap">
          <Checkbox size="xs" radius="sm" checked={isTicked} readOnly aria-label={row.name} />
          <PhotoFacts row={row} />
        </Group>
      </div>
    )
  );
});

function tickUndoubted(): void {
  const session = useSession.getState();
  const isClear = (row: PhotoRow | undefined): boolean =>
    row !== undefined && isUnreviewed(row) && priorityIn(session, row).reasons.length === 0;
  useQueue.setState(({ ids }) => ({ ticked: new Set(ids.filter((id) => isClear(session.rows?.get(id)))) }));
}

export function PhotoGrid(): ReactNode {
  const ids = useQueue((queue) => queue.ids);
  const ticked = useQueue((queue) => queue.ticked.size);
  const { ref, width } = useElementSize<HTMLDivElement>();
  const columns = Math.max(1, Math.floor(width / TILE.width));
  const lines = useVirtualizer({
    count: Math.ceil(ids.length / columns),
    getScrollElement: () => ref.current,
    estimateSize: () => TILE.height,
    paddingStart: 12,
  });
  return (
    <div className="column" style={{ gridColumn: 'span 2' }}>
      <Group className="bar" gap={6} wrap="nowrap">
        <ActionButton id="grid" variant="light">
          {t('grid.back')}
        </ActionButton>
        <ActionButton id="selectAll" />
        <Button size="xs" variant="default" onClick={tickUndoubted}>
          {t('grid.tickUndoubted')}
        </Button>
        <Text size="xs" c="dimmed" ml="xs" truncate>
          {ticked > 0 ? t('grid.ticked', { count: ticked }) : t('grid.hint')}
        </Text>
        <ActionButton id="move" ml="auto" flex="none" />
        <ActionButton id="exclude" flex="none" />
        <ActionButton id="accept" variant="filled" flex="none">
          {t('grid.accept')}
        </ActionButton>
      </Group>
      <div ref={ref} className="scroll" style={{ background: 'var(--panel)' }}>
        <div style={{ position: 'relative', height: lines.getTotalSize() }}>
          {lines.getVirtualItems().map(({ index, start }) => (
            <SimpleGrid key={index} cols={columns} spacing={12} px={12} pos="absolute" top={start} w="100%">
              {ids.slice(index * columns, (index + 1) * columns).map((id) => (
                <Tile key={id} id={id} />
              ))}
            </SimpleGrid>
          ))}
        </div>
      </div>
    </div>
  );
}

import { Text } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useEffect, useRef, type ReactNode } from 'react';
import { pictureUrl } from '#core/api/calls';
import { t } from '#core/translate';
import { useEditor } from '../state/editor';
import { showOnCanvas } from '../state/navigation';
import { useQueue } from '../state/queue';
import { useSession } from '../state/session';
import { PhotoFacts } from './PhotoFacts';

const ROW_HEIGHT = 54;

const Row = memo(function Row({ id, top }: { id: string; top: number }): ReactNode {
  const row = useSession(({ rows }) => rows?.get(id));
  const isOpen = useEditor(({ photoId }) => photoId === id);
  return (
    row && (
      <div
        className="row"
        role="option"
        aria-selected={isOpen}
        style={{ height: ROW_HEIGHT, top }}
        onClick={() => showOnCanvas(id)}
      >
        <img className="thumbnail" src={pictureUrl(id, 'thumbnail')} alt="" decoding="async" draggable={false} />
        <PhotoFacts row={row} />
      </div>
    )
  );
});

export function PhotoList(): ReactNode {
  const ids = useQueue((queue) => queue.ids);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const photoId = useEditor((editor) => editor.photoId);
  const filter = useQueue(({ search, status, variety, flag, order }) => [search, status, variety, flag, order].join());
  // Not when a batch reorders the list: that would pull it from under someone who is scrolling.
  useEffect(() => {
    const index = useQueue.getState().ids.indexOf(photoId ?? '');
    list.scrollToIndex(Math.max(0, index));
  }, [list, photoId, filter]);
  return (
    <div ref={scroller} className="scroll">
      {ids.length === 0 && (
        <Text size="sm" c="dimmed" ta="center" p="lg">
          {t('photos.noMatch')}
        </Text>
      )}
      <div role="listbox" aria-label={t('photos.list')} style={{ position: 'relative', height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <Row key={ids[index]} id={ids[index]} top={start} />
        ))}
      </div>
    </div>
  );
}

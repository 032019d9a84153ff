import { CloseButton, Group, SimpleGrid, Text } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useEffect, useMemo, useState, type MouseEvent, type ReactNode } from 'react';
import { moved } from '#core/annotation/operations';
import { plantsOf, type Stem } from '#core/annotation/stems';
import { chordLength, lastOf } from '#core/geometry/path';
import { headingDeg, scale, subtract } from '#core/geometry/point';
import type { PhotoDetail, PhotoRow } from '#core/project';
import { MAIN_STEM_COLOUR } from '#core/review/classes';
import type { Reason } from '#core/review/priority';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { inBackground } from '../bridge';
import { storedReview, toggled } from '../state/editor';
import { perform, reviewEdit } from '../state/history';
import { showOnCanvas } from '../state/navigation';
import { usePhoto } from '../state/queries';
import { isUnreviewed, useQueue } from '../state/queue';
import { priorityIn, useSession } from '../state/session';
import { PhotoFacts } from './PhotoFacts';
import { SkeletonLayers } from './SkeletonPicture';

const TILE = { width: 310, height: 200 };
/** A close-up's side, as a share of the plant's height. */
const CLOSE_UP = 0.2;

/** One plant, and nothing in doubt but its ends. */
function isOtherwiseSure(row: PhotoRow): boolean {
  const isOfBase = (reason: Reason): boolean => reason.kind === 'flag' && reason.flag === 'doubtfulBase';
  return (
    isUnreviewed(row) &&
    row.values?.kind === 'skeleton' &&
    row.values.plants.length === 1 &&
    priorityIn(useSession.getState(), row).reasons.every(isOfBase)
  );
}

/** One end of the main stem, with the plant upright. It stays put while its node is moved. */
function CloseUp({ photo, main, end }: { photo: PhotoDetail; main: Stem; end: 'base' | 'tip' }): ReactNode {
  const node = main.nodes[end === 'base' ? 0 : main.nodes.length - 1];
  const [{ middle, side, turn }] = useState({
    middle: node.at,
    side: CLOSE_UP * chordLength(main.path),
    turn: -90 - headingDeg(main.path[0], lastOf(main.path)),
  });

  function moveTo({ currentTarget, clientX, clientY }: MouseEvent<SVGSVGElement>): void {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      currentTarget.querySelector('g')?.getScreenCTM()?.inverse(),
    );
    inBackground(
      perform([reviewEdit(photo, moved(storedReview(photo), new Set([node.id]), subtract([x, y], node.at)))]),
    );
  }

  return (
    <svg
      className="close-up"
      viewBox={[-side / 2, -side / 2, side, side].join(' ')}
      role="img"
      aria-label={t(`ends.${end}`, { name: photo.name })}
      onClick={moveTo}
    >
      <g transform={`rotate(${turn}) translate(${scale(middle, -1).join(' ')})`}>
        <SkeletonLayers photo={photo} nodes={storedReview(photo).nodes} />
        <circle
          cx={node.at[0]}
          cy={node.at[1]}
          r={side / 16}
          fill="none"
          stroke={MAIN_STEM_COLOUR}
          strokeWidth={side / 80}
        />
      </g>
    </svg>
  );
}

function Ends({ id, onSkip }: { id: string; onSkip: () => void }): ReactNode {
  const [photo, row] = [usePhoto(id), useSession(({ rows }) => rows?.get(id))];
  const main = photo && plantsOf(storedReview(photo).nodes).at(0)?.[0];
  return (
    <div className="tile" style={{ height: TILE.height - 12 }}>
      <Group gap={2} h={TILE.height - 62} wrap="nowrap" grow>
        {main && (['base', 'tip'] as const).map((end) => <CloseUp key={end} photo={photo} main={main} end={end} />)}
      </Group>
      <Group gap={8} px={10} py={4} wrap="nowrap" onDoubleClick={() => showOnCanvas(id)}>
        {row && <PhotoFacts row={row} />}
        <CloseButton size="sm" aria-label={t('ends.skip', { name: row?.name })} onClick={onSkip} />
      </Group>
    </div>
  );
}

/** As many plants as fit with no scrolling, so that the key accepts only what has been seen. */
export function QuickPass(): ReactNode {
  const { ids, page } = useQueue();
  const rows = useSession((session) => session.rows);
  const [skipped, setSkipped] = useState<ReadonlySet<string>>(new Set());
  const { ref, width, height } = useElementSize<HTMLDivElement>();
  const [columns, lines] = [width / TILE.width, height / TILE.height].map((count) => Math.max(1, Math.floor(count)));
  const waiting = useMemo(
    () =>
      ids.filter((id) => {
        const row = rows?.get(id);
        return row && !skipped.has(id) && isOtherwiseSure(row);
      }),
    [ids, rows, skipped],
  );

  // A plant stays on its page until it is accepted or skipped, whatever a click does to its doubts, and no other slips in.
  useEffect(() => {
    const isOpen = (id: string): boolean =>
      !skipped.has(id) && ['predicted', 'edited'].includes(rows?.get(id)?.status ?? '');
    const left = page.filter(isOpen);
    const next = (left.length > 0 ? left : waiting).slice(0, width > 0 ? columns * lines : 0);
    if (next.join() !== page.join()) useQueue.setState({ page: next, pageShownAt: performance.now() });
  }, [page, waiting, skipped, rows, width, columns, lines]);
  useEffect(() => () => useQueue.setState({ page: [] }), []);

  return (
    <div className="column" style={{ gridColumn: 'span 2' }}>
      <Group className="bar" gap={6} wrap="nowrap">
        <ActionButton id="ends" variant="light" flex="none">
          {t('grid.back')}
        </ActionButton>
        <Text size="xs" c="dimmed" ml="xs" truncate>
          {t(page.length > 0 ? 'ends.hint' : 'ends.none', { total: waiting.length })}
        </Text>
        <ActionButton id="accept" variant="filled" ml="auto" flex="none">
          {t('ends.accept', { count: page.length })}
        </ActionButton>
      </Group>
      <div ref={ref} style={{ flex: 1, minHeight: 0, overflow: 'hidden', background: 'var(--panel)' }}>
        <SimpleGrid cols={columns} spacing={12} p={12}>
          {page.map((id) => (
            <Ends key={id} id={id} onSkip={() => setSkipped(toggled(skipped, id))} />
          ))}
        </SimpleGrid>
      </div>
    </div>
  );
}

import { Anchor } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Fragment, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { StepName } from '#core/history';
import { clamp, mean } from '#core/numbers';
import { decimalSignOf, valueOfText } from '#core/sheets/readings';
import { likelyTypo, type PlantRow, type Reading } from '#core/sheets/ruler';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { inBackground, tell } from '../bridge';
import { travel } from '../state/history';
import { showPhotosOf } from '../state/navigation';
import { valueIn, type Readings } from './use-readings';

export interface GridColumn {
  trait: string;
  repeat: number;
  /** How many columns its trait has. */
  repeats: number;
}

const ROW_HEIGHT = 32;
const HEAD_HEIGHT = 44;

const headingOf = ({ trait, repeat, repeats }: GridColumn): string =>
  repeats > 1 ? t('plants.repeat', { trait: traitName(trait), repeat }) : traitName(trait);
const endsRepeats = ({ repeat, repeats }: GridColumn): boolean => repeats > 1 && repeat === repeats;
const repeatsOf = ({ readings }: PlantRow, trait: string): number[] =>
  readings.flatMap((reading) => (reading.trait === trait ? (reading.value ?? []) : []));

function refuse(message: string): false {
  tell(message);
  return false;
}

function warningFor(plant: PlantRow, { trait, repeat }: GridColumn): string | undefined {
  const value = valueIn(plant, trait, repeat);
  const typo = value === null ? undefined : likelyTypo(trait, value, repeatsOf(plant, trait));
  return typo && t(`typos.${typo}`, { plant: plant.name, value });
}

/** One cell is always an input, so that a whole series can be typed without the mouse. */
export function RulerGrid({
  plants,
  columns,
  enter,
}: { plants: PlantRow[]; columns: GridColumn[] } & Omit<Readings, 'plants'>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [[row, column], setPlace] = useState([0, 0]);
  const typed = useRef<string | null>(null);
  const [steps, setSteps] = useState(0);
  const list = useVirtualizer({
    count: plants.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    scrollMargin: HEAD_HEIGHT,
    scrollPaddingStart: HEAD_HEIGHT,
  });

  function moveTo(toRow: number, toColumn: number): void {
    typed.current = null;
    setSteps(steps + 1);
    setPlace([clamp(toRow, 0, plants.length - 1), clamp(toColumn, 0, columns.length - 1)]);
    list.scrollToIndex(clamp(toRow, 0, plants.length - 1));
  }

  /** Enters a block of text from the open cell on, all of it or none. */
  function enterText(cells: string[][]): boolean {
    const decimalSign = decimalSignOf(cells.flat());
    const readings: Reading[] = [];
    for (const [down, line] of cells.entries()) {
      for (const [across, text] of line.entries()) {
        const [plant, target] = [plants.at(row + down), columns.at(column + across)];
        if (!plant || !target) return refuse(t('plants.pasteTooLarge'));
        const value = valueOfText(text, target.trait, decimalSign);
        if (value === undefined) return refuse(t('plants.notANumber', { text }));
        readings.push({ plantId: plant.id, trait: target.trait, repeat: target.repeat, value });
      }
    }
    enter(readings);
    typed.current = null;
    return true;
  }

  const commit = (): boolean => typed.current === null || enterText([[typed.current.normalize('NFKC').trim()]]);

  function moveToReading(reading: StepName['reading']): void {
    const at = columns.findIndex(({ trait, repeat }) => trait === reading?.trait && repeat === reading.repeat);
    if (reading)
      moveTo(
        plants.findIndex(({ id }) => id === reading.plantId),
        at,
      );
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey, nativeEvent } = event;
    const onward = row * columns.length + column + (shiftKey ? -1 : 1);
    const targets: Partial<Record<string, number[]>> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ...(typed.current === null && { ArrowLeft: [row, column - 1], ArrowRight: [row, column + 1] }),
      Enter:
        onward >= 0 && onward < plants.length * columns.length
          ? [Math.floor(onward / columns.length), onward % columns.length]
          : [row, column],
    };
    const target = targets[key];
    const ways: Partial<Record<string, 'undo' | 'redo'>> = { z: shiftKey ? 'redo' : 'undo', y: 'redo' };
    const step = ctrlKey || metaKey ? ways[key.toLowerCase()] : undefined;
    if (nativeEvent.isComposing || !(target || step || key === 'Escape')) return;
    event.preventDefault();
    if (step && typed.current === null) inBackground(travel(step).then((name) => moveToReading(name?.reading)));
    else if (!target) moveTo(row, column);
    else if (commit()) moveTo(target[0], target[1]);
  }

  const cellOf = (plant: PlantRow, at: number, index: number): ReactNode => {
    const [value, warning] = [
      valueIn(plant, columns[index].trait, columns[index].repeat),
      warningFor(plant, columns[index]),
    ];
    return at === row && index === column ? (
      <div role="cell" style={{ display: 'contents' }}>
        <input
          key={`${steps} ${value}`}
          className="reading"
          autoFocus
          aria-label={t('plants.cell', { plant: plant.name, column: headingOf(columns[index]) })}
          data-warning={warning}
          title={warning}
          defaultValue={value ?? ''}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => (typed.current = target.value)}
          onBlur={commit}
          onKeyDown={onKeyDown}
          onPaste={(event) => {
            event.preventDefault();
            const lines = event.clipboardData
              .getData('text/plain')
              .normalize('NFKC')
              .replace(/\r?\n$/, '')
              .split(/\r?\n/);
            if (enterText(lines.map((line) => line.split('\t').map((text) => text.trim())))) moveTo(row, column);
          }}
        />
      </div>
    ) : (
      <div role="cell" className="reading" data-warning={warning} title={warning} onClick={() => moveTo(at, index)}>
        {value}
      </div>
    );
  };

  return (
    <div
      ref={scroller}
      className="scroll figures"
      role="table"
      aria-label={t('plants.grid')}
      style={{ overflowX: 'auto' }}
    >
      <div className="sheet-row sheet-head" role="row">
        {[t('statistics.plant'), t('statistics.variety'), t('plants.place')].map((heading) => (
          <div key={heading} role="columnheader" className="wide">
            {heading}
          </div>
        ))}
        <div role="columnheader">{t('statistics.photos')}</div>
        {columns
          .flatMap((each) => [headingOf(each), ...(endsRepeats(each) ? [t('plants.mean')] : [])])
          .map((heading, index) => (
            <div key={index} role="columnheader" style={{ textAlign: 'right' }}>
              {heading}
            </div>
          ))}
      </div>
      <div style={{ position: 'relative', height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index: at, start }) => {
          const plant = plants[at];
          return (
            <div
              key={plant.id}
              className="sheet-row"
              role="row"
              style={{ position: 'absolute', top: start - HEAD_HEIGHT }}
            >
              {[plant.name, plant.variety, plant.place.join(' · ')].map((text, index) => (
                <div key={index} role={index === 0 ? 'rowheader' : 'cell'} className="wide" title={text ?? ''}>
                  {text}
                </div>
              ))}
              <div role="cell">
                {plant.photos > 0 && (
                  <Anchor component="button" inherit tabIndex={-1} onClick={() => showPhotosOf('plant', plant.name)}>
                    {plant.photos}
                  </Anchor>
                )}
              </div>
              {columns.map((each, index) => {
                const repeats = repeatsOf(plant, each.trait);
                return (
                  <Fragment key={index}>
                    {cellOf(plant, at, index)}
                    {endsRepeats(each) && (
                      <div role="cell" className="mean">
                        {repeats.length > 0 && mean(repeats).toFixed(1)}
                      </div>
                    )}
                  </Fragment>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}

import { SegmentedControl, Text } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import { measuredPlants, type TraitValues } from '#core/measurement';
import { mean, round } from '#core/numbers';
import type { PhotoDetail } from '#core/project';
import { placesInRow, specimenPositions } from '#core/traits/bench-order';
import { photoTraitsOf } from '#core/traits/counted-traits';
import { overruled, overrulesFor, overruleText, plantMark } from '#core/traits/overrules';
import { whyMissing } from '#core/traits/soybean-traits';
import { isCount } from '#core/traits/trait-names';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { useEditor, usePhotoTask } from '../../state/editor';
import { modelMeasurement } from '../../state/live-measurement';
import { useSettings } from '../../state/session';
import { OverruleDialog } from './OverruleDialog';

/** The inspector has no room for the stems, which are the branches and one, but shows the plant type beside its angle. */
const rowsOf = (traits: string[]): string[] =>
  traits.flatMap((trait) => (trait === 'stems' ? [] : trait === 'meanBranchAngleDeg' ? [trait, 'plantType'] : trait));
const LISTS = ['internodeLengthsCm', 'branchLengthsCm', 'branchAnglesDeg'];
/** What stands in for a length when there is no scale. */
const IN_PIXELS: Partial<Record<string, string>> = {
  heightCm: 'heightPx',
  mainStemLengthCm: 'mainStemLengthPx',
  internodeLengthsCm: 'internodeLengthsPx',
  branchLengthsCm: 'branchLengthsPx',
};

const figure = (trait: string, value: number): string =>
  !isCount(trait) ? value.toFixed(1) : String(round(value, trait.endsWith('Px') ? 0 : 1));

function shown(trait: string, traits: TraitValues | undefined): string {
  if (!traits) return t('missing.notMeasured');
  const value = traits[trait];
  if (value === undefined) return t('missing.notMeasured');
  if (typeof value === 'string') return t(`plantTypes.${value}`);
  const values = [value ?? []].flat();
  return values.length > 0
    ? values.map((each) => figure(trait, each)).join(', ')
    : t(`missing.${whyMissing(trait, traits)}`);
}

/** Model, reviewed and ruler values side by side. A plain table, as it is drawn again on every frame of a drag. */
export function TraitTable({ photo }: { photo: PhotoDetail }): ReactNode {
  const settings = useSettings();
  const isCounted = usePhotoTask().kind === 'count';
  const model = useMemo(() => modelMeasurement(photo, settings), [photo, settings]);
  const live = useEditor(({ measurement }) => measurement);
  const isReviewed = useEditor(({ draft }) => draft !== null) || photo.review !== null;
  const [overruling, setOverruling] = useState<string>();
  const [wanted, setWanted] = useState<number>();
  const found = measuredPlants(live ?? model);
  const count = found.length;
  const places = placesInRow(found);
  const place = wanted !== undefined && wanted < count ? wanted : photo.specimens.length > 1 ? 0 : (places.at(0) ?? 0);
  // Several plants are numbered along their row, in the model's findings and in a person's alike.
  const [ofModel, ofLive] = [model, live].map((measurement): TraitValues | undefined => {
    if (measurement?.kind !== 'skeleton') return measurement?.traits;
    const { plants } = measurement;
    return plants[plants.length === count ? placesInRow(plants).indexOf(place) : 0]?.traits;
  });
  const positions = specimenPositions(places, photo.specimens.length);
  const specimenAt = (at: number): PhotoDetail['specimens'][number] | undefined =>
    photo.specimens[count === 0 ? 0 : positions[places.indexOf(at)]];
  const ruler = specimenAt(place)?.ruler ?? {};
  const [mains, index] = [found.map(({ stems }) => stems[0]), Math.max(0, places.indexOf(place))];
  const overrules = overrulesFor(photo.overrules, mains, index);
  const own = overruled((isReviewed ? ofLive : undefined) ?? {}, overrules);
  const traits = photoTraitsOf({ ...settings, task: photo.task });
  const inUnits = (trait: string): string =>
    (live ?? model)?.pxPerCm || isCounted ? trait : (IN_PIXELS[trait] ?? trait);
  return (
    <div className="section">
      {count > 1 && (
        <SegmentedControl
          size="xs"
          fullWidth
          mb={6}
          aria-label={t('columns.plantInPhoto')}
          value={String(place + 1)}
          onChange={(value) => setWanted(Number(value) - 1)}
          data={Array.from({ length: count }, (_, at) => ({
            value: String(at + 1),
            label: (photo.specimens.length > 1 && specimenAt(at)?.name) || `#${at + 1}`,
          }))}
        />
      )}
      <table className="traits figures">
        <thead>
          <tr>
            {(['trait', 'model', 'reviewed', 'ruler'] as const).map((column) => (
              <th key={column} scope="col">
                {t(column === 'ruler' && isCounted ? 'inspector.byHand' : `inspector.${column}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rowsOf(traits).map((named) => {
            const word = overrules.find((each) => each.trait === named);
            const trait = word ? named : inUnits(named);
            const fromModel = shown(trait, ofModel);
            const reviewed = word?.value === null ? t('missing.voided') : shown(trait, own);
            const readings = Object.hasOwn(ruler, trait) ? ruler[trait] : undefined;
            return (
              <tr key={trait}>
                <th scope="row">{traitName(trait)}</th>
                <td>{fromModel}</td>
                <td data-changed={isReviewed && reviewed !== fromModel}>
                  {traits.includes(named) && (ofLive ?? ofModel) ? (
                    <button
                      className="overrule"
                      data-overruled={word !== undefined}
                      title={word ? overruleText(word) : t('overrules.hint')}
                      onClick={() => setOverruling(named)}
                    >
                      {reviewed}
                    </button>
                  ) : (
                    reviewed
                  )}
                </td>
                <td title={readings?.join(', ')}>
                  {readings ? figure(trait, mean(readings)) : t('missing.notMeasured')}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {overruling && (
        <OverruleDialog
          photo={photo}
          plant={plantMark(mains, index)}
          known={overrules.find(({ trait }) => trait === overruling)}
          trait={overruling}
          onClose={() => setOverruling(undefined)}
        />
      )}
      {!isCounted && (
        <details>
          <summary>{t('inspector.lists')}</summary>
          {LISTS.map(inUnits).map((trait) => (
            <Text key={trait} size="xs" mt={4} className="figures">
              <Text span inherit c="dimmed">
                {traitName(trait)}
              </Text>{' '}
              {shown(trait, ofLive)}
            </Text>
          ))}
        </details>
      )}
    </div>
  );
}

import { Autocomplete, Group, Text } from '@mantine/core';
import { IconTableImport } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { PlantRow } from '#core/sheets/ruler';
import { photoTraitsOf } from '#core/traits/counted-traits';
import { traitName } from '#core/traits/trait-title';
import { t } from '#core/translate';
import { ActionButton } from '../actions/ActionButton';
import { send } from '../bridge';
import { EmptyScreen, Waiting } from '../frame/EmptyScreen';
import { Segments } from '../frame/controls';
import { useSettings } from '../state/session';
import { RulerGrid, type GridColumn } from './RulerGrid';
import { useReadings } from './use-readings';

const FILTERS = {
  all: () => true,
  noPhoto: ({ photos }: PlantRow) => photos === 0,
  unplanned: ({ isPlanned }: PlantRow) => !isPlanned,
};
type FilterName = keyof typeof FILTERS;
const HEIGHT_REPEATS = 3;

/** The traits asked for and those that have readings, each with as many repeats as any plant has. */
function columnsOf(plants: readonly PlantRow[], wanted: readonly string[]): GridColumn[] {
  const most = new Map(wanted.map((trait) => [trait, trait === 'heightCm' ? HEIGHT_REPEATS : 1]));
  for (const { readings } of plants)
    for (const { trait, repeat } of readings) most.set(trait, Math.max(repeat, most.get(trait) ?? 0));
  return [...most].flatMap(([trait, repeats]) =>
    Array.from({ length: repeats }, (_, index) => ({ trait, repeat: index + 1, repeats })),
  );
}

export function PlantsScreen(): ReactNode {
  const { plants, ...editing } = useReadings();
  const settings = useSettings();
  const { rulerTraits } = settings;
  const [filter, setFilter] = useState<FilterName>('all');
  const [newTrait, setNewTrait] = useState('');
  const columns = useMemo(() => columnsOf(plants ?? [], rulerTraits), [plants, rulerTraits]);
  if (!plants) return <Waiting />;
  if (plants.length === 0) {
    return (
      <EmptyScreen icon={IconTableImport} title={t('plants.emptyTitle')} advice={t('plants.emptyAdvice')}>
        <ActionButton id="addSheet" variant="filled" size="sm" />
      </EmptyScreen>
    );
  }
  function addTrait(name: string): void {
    const trait = photoTraitsOf(settings).find((each) => traitName(each) === name) ?? name.trim();
    if (trait) send('changeSettings', { rulerTraits: [...new Set([...rulerTraits, trait])] });
    setNewTrait('');
  }
  const nameOf = (name: FilterName): string => t(`plants.${name}`, { count: plants.filter(FILTERS[name]).length });
  return (
    <main className="column" style={{ flex: 1 }}>
      <Group className="bar" gap="xs" wrap="nowrap">
        <Segments options={Object.keys(FILTERS) as FilterName[]} nameOf={nameOf} value={filter} onChange={setFilter} />
        <form
          style={{ marginLeft: 'auto' }}
          onSubmit={(event) => {
            event.preventDefault();
            addTrait(newTrait);
          }}
        >
          <Autocomplete
            size="xs"
            w={230}
            maxLength={200}
            placeholder={t('plants.addTrait')}
            aria-label={t('plants.addTrait')}
            data={photoTraitsOf(settings)
              .filter((trait) => !rulerTraits.includes(trait))
              .map(traitName)}
            value={newTrait}
            onChange={setNewTrait}
          />
        </form>
        <ActionButton id="saveTags" /> <ActionButton id="addSheet" />
      </Group>
      <RulerGrid key={filter} plants={plants.filter(FILTERS[filter])} columns={columns} {...editing} />
      <Group className="status">
        <Text size="xs" c="dimmed">
          {t('plants.hint')}
        </Text>
      </Group>
    </main>
  );
}

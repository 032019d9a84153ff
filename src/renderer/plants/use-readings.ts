import { group } from 'd3-array';
import { problemOf } from '#core/problem';
import type { PlantRow, Reading } from '#core/sheets/ruler';
import { call, showProblem } from '../bridge';
import { changeAnswer, queries, useAnswer } from '../state/queries';

export const valueIn = ({ readings }: PlantRow, trait: string, repeat: number): number | null =>
  readings.find((reading) => reading.trait === trait && reading.repeat === repeat)?.value ?? null;

function withReadings(plants: PlantRow[], changes: Reading[]): PlantRow[] {
  const byPlant = group(changes, ({ plantId }) => plantId);
  return plants.map((plant) => {
    const own = byPlant.get(plant.id);
    if (!own) return plant;
    const kept = plant.readings.filter(
      (old) => !own.some(({ trait, repeat }) => trait === old.trait && repeat === old.repeat),
    );
    return { ...plant, readings: [...kept, ...own.filter(({ value }) => value !== null)] };
  });
}

export interface Readings {
  plants: PlantRow[] | undefined;
  /** One step, stored at once. */
  enter: (readings: Reading[]) => void;
}

export function useReadings(): Readings {
  const plants = useAnswer('plants');
  function enter(readings: Reading[]): void {
    changeAnswer(['plants'], (before) => withReadings(before, readings));
    call('setReadings', readings).catch((error: unknown) => {
      showProblem(problemOf(error));
      void queries.invalidateQueries({ queryKey: ['plants'] });
    });
  }

  return { plants, enter };
}

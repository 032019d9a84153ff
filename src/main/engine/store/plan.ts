import { randomUUID } from 'node:crypto';
import type { Place } from '#core/conflicts';
import { Problem } from '#core/problem';
import type { SheetPlant } from '#core/sheets/parse-sheet';
import { taskOf } from '#core/tasks/definitions';
import type { Database } from './database';
import { plantsNamed, refile } from './filing';
import { differ, placeOf, placer, siteAndYear } from './places';
import { PLANNED, storeReading } from './plants';
import type { Project } from './project';

export interface PlanChanges {
  plants: number;
  readings: number;
  replaced: number;
}

type Planned = Place & { id: string };

/** In a project that counts one thing, a column headed so is the count of that thing. */
const JUST_COUNT = /^((hand|manual) ?)?count$|^(人工)?计数$|^数量$/i;

const plannedAs = (db: Database, name: string): Planned[] =>
  plantsNamed(db, PLANNED, name).map((id) => ({ id, ...placeOf(db, id) }));

/** The sheet's facts, and the stored ones where the sheet is silent. A plot's name holds only within its block. */
const merged = (stated: Place, known: Place): Place => ({
  site: stated.site || known.site,
  year: stated.year || known.year,
  block: stated.block || known.block,
  plot: stated.plot || (differ(stated, known, ['block']) ? '' : known.plot),
  variety: stated.variety || known.variety,
});

/** Stores all of the plants or none. A plant is known by its name and its site and year, so storing it again changes nothing. */
export function storePlan(project: Project, plants: readonly SheetPlant[]): PlanChanges {
  const { db, settings } = project;
  const { kind, byHand } = taskOf(settings.task);
  return db.transaction(() => {
    const changes = { plants: 0, readings: 0, replaced: 0 };
    const place = placer(db);
    for (const plant of plants) {
      const { name } = plant;
      const { site, year } = siteAndYear(plant);
      const stated = { ...plant, site, year: String(year ?? '') };
      const matches = plannedAs(db, name).filter((match) => !differ(stated, match, ['site', 'year']));
      if (matches.length > 1) throw new Problem('sheetPlantAmbiguous', { name });
      const known = matches.at(0);
      const id = known?.id ?? randomUUID();
      if (!known) {
        db.run('INSERT INTO plants (id, name, origin) VALUES (?, ?, ?)', id, name, PLANNED);
        changes.plants++;
      }
      place(id, known ? merged(stated, known) : stated);
      for (const { trait, repeat, value } of plant.readings) {
        const isCount = kind === 'count' && JUST_COUNT.test(trait);
        const change = storeReading(db, { plantId: id, trait: isCount ? byHand[0] : trait, repeat, value });
        // A plan may correct a block or a variety. With other readings too, it is more likely another plant with the same id.
        if (change === 'replaced' && known && differ(stated, known, ['block', 'variety']))
          throw new Problem('sheetPlantElsewhere', { name });
        if (change !== 'same') changes[change === 'new' ? 'readings' : 'replaced']++;
      }
    }
    const checks = plants.filter(({ isCheck }) => isCheck).map(({ variety }) => variety);
    project.change({ checks: [...new Set([...settings.checks, ...checks])] });
    refile(db);
    return changes;
  });
}

import { round } from '../numbers';
import { t } from '../translate';
import type { ReportDocument } from './document';
import type { TrialSource } from './trial';

export interface ObservedPlant {
  name: string;
  variety: string | null;
  /** Site and year, or else the project's name. */
  study: string;
  block: string;
  plot: string;
  readings: { trait: string; repeat: number; value: number }[];
  model: ReadonlyMap<string, number>;
  reviewed: ReadonlyMap<string, number>;
}

interface Observed {
  plant: ObservedPlant;
  source: TrialSource;
  trait: string;
  repeat: number | null;
  value: number;
}

/**
 * A BrAPI 2.1 Observation. DbIds belong to the server that receives it, so names stand in for them. No Crop Ontology id
 * is given, as its heights start at the soil; and each source is a variable of its own, so that methods are never mixed.
 */
function brapiObservation({ plant, source, trait, repeat, value }: Observed, note: string): object {
  const { name, variety, study, block, plot } = plant;
  const variable = `${trait}_${source}`;
  const extras = { repeat: repeat === null ? '' : String(repeat), block, plot, note };
  return {
    studyDbId: study,
    ...(variety !== null && { germplasmDbId: variety, germplasmName: variety }),
    observationUnitDbId: name,
    observationUnitName: name,
    observationVariableDbId: variable,
    observationVariableName: variable,
    value: String(value),
    additionalInfo: Object.fromEntries(Object.entries(extras).filter(([, text]) => text !== '')),
  };
}

/** As JSON, the body of `POST /brapi/v2/observations`. As a table, one row for each value. */
export function observationDocument(plants: readonly ObservedPlant[], notes: string[]): ReportDocument {
  const observed = plants.flatMap((plant): Observed[] => [
    ...plant.readings.map(({ trait, repeat, value }) => ({ plant, source: 'ruler' as const, trait, repeat, value })),
    ...(['model', 'reviewed'] as const).flatMap((source) =>
      [...plant[source]].map(([trait, value]) => ({ plant, source, trait, repeat: null, value: round(value, 3) })),
    ),
  ]);
  const names = ['study', 'block', 'plot', 'variety', 'plant', 'measuredBy', 'trait', 'repeat', 'value'] as const;
  return {
    title: t('sheets.observations'),
    notes,
    json: observed.map((each) => brapiObservation(each, notes.join(' '))),
    tables: [
      {
        title: t('sheets.observations'),
        columns: names.map((name) => ({ name, heading: t(`statistics.${name}`) })),
        rows: observed.map(({ plant: { study, block, plot, variety, name }, source, trait, repeat, value }) => [
          ...[study, block, plot, variety, name],
          ...[source, trait, repeat, value],
        ]),
      },
    ],
    charts: [],
  };
}

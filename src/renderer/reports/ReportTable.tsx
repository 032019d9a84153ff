import { Anchor, Group, Table, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { cellText, type Table as TableData } from '#core/reports/document';
import { t } from '#core/translate';
import { Section } from '../frame/Section';
import { showPhotosOf } from '../state/navigation';

const FIRST_ROWS = 60;

/** A summary's one row, as figures with their names under them. */
function Figures({ table: { columns, rows } }: { table: TableData }): ReactNode {
  return (
    <Group gap="xl" style={{ rowGap: 10 }} align="flex-end">
      {columns.map(
        ({ name, heading }, index) =>
          index > 0 &&
          name !== 'overruled' &&
          rows[0][index] !== null && (
            <div key={name} role="group" aria-label={heading}>
              <Text size="lg" fw={600} className="figures">
                {cellText(rows[0][index])}
              </Text>
              <Text size="xs" c="dimmed">
                {heading}
              </Text>
            </div>
          ),
      )}
    </Group>
  );
}

/** One trait's rows, so without the trait's own column, and without columns that are empty. */
export function ReportTable({ table }: { table: TableData }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (table.isSummary) return <Figures table={table} />;
  const { title, rows } = table;
  const columns = table.columns
    .map((column, index) => ({
      ...column,
      index,
      align: rows.some((row) => typeof row[index] === 'number') ? ('right' as const) : ('left' as const),
    }))
    .filter(({ index }) => index > 0 && rows.some((row) => row[index] !== null));
  return (
    <Section title={title}>
      <Table fz="sm" verticalSpacing={4} highlightOnHover tabularNums w="auto" horizontalSpacing="md">
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ name, heading, align }) => (
              <Table.Th key={name} ta={align}>
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.slice(0, showsAll ? undefined : FIRST_ROWS).map((row, at) => (
            <Table.Tr key={at}>
              {columns.map(({ name, index, align }) => {
                const text = cellText(row[index]);
                return (
                  <td key={name} style={{ textAlign: align, padding: '4px 16px' }}>
                    {name === 'plant' || name === 'variety' ? (
                      <Anchor component="button" inherit onClick={() => showPhotosOf(name, text)}>
                        {text}
                      </Anchor>
                    ) : (
                      text
                    )}
                  </td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {!showsAll && rows.length > FIRST_ROWS && (
        <Anchor component="button" size="sm" ml="md" onClick={() => setShowsAll(true)}>
          {t('jobs.more', { count: rows.length - FIRST_ROWS })}
        </Anchor>
      )}
    </Section>
  );
}

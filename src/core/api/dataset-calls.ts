import { z } from 'zod';
import { exportRequestSchema, type ExportResult } from '../dataset/export-request';
import { importChoicesSchema, type ImportResult, type LabelPreview } from '../dataset/label-import';
import { planSchema } from '../dataset/split';
import type { DatasetSummary } from '../dataset/summary';
import type { Progress } from '../project';
import { call, nothing } from './call';

const longWork = z.enum(['labels', 'export', 'check']);
export type LongWork = z.infer<typeof longWork>;

export const DATASET_CALLS = {
  /** Of the first drop that holds label files and is waiting, or null if none is. */
  previewLabels: call<LabelPreview | 'reading' | null>()(nothing),
  /** Imports that drop's photos and then its labels. Answers with null if it was stopped, and the drop then still waits. */
  importLabels: call<ImportResult | null>()(importChoicesSchema),
  /** Passes over that drop's labels, and with `'all'` over its photos too. */
  passOverLabels: call()(z.enum(['labels', 'all'])),
  datasetSummary: call<DatasetSummary>()(nothing),
  /** Brings the project's split up to date, with these changes to its plan. */
  updateSplit: call()(planSchema.partial()),
  stopWork: call()(longWork),
};

export const DATASET_SHELL_CALLS = {
  /** Asks for a folder. Answers with null if the dialog was cancelled. */
  exportDataset: call<ExportResult | null>()(exportRequestSchema),
  /** Shows the last export in the file manager. */
  showExport: call()(nothing),
};

export type DatasetEvent =
  /** The drops that wait with their labels have changed. */
  { kind: 'labels' } | { kind: 'split' } | { kind: 'workProgress'; work: LongWork; progress: Progress };

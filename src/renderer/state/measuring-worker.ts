// Rebuilds the skeleton off the page's thread, so that no drag ever waits for it.
import { measure, type ScaleSource } from '../../core/measurement';
import type { Settings } from '../../core/project';
import { applySheetEdit, isShown } from '../../core/review/edits';
import type { Edit, Sheet } from '../../core/review/review';
import { sheetFindings, type Evidence } from '../../core/review/reviewed';

export interface MeasuringOrder {
  /** From the sheet of the order before. */
  delta: NonNullable<Edit['sheet']>;
  evidence: Evidence;
  minScore: number;
  scale: ScaleSource;
  protocol: Settings;
}

let sheet: Sheet | null = null;

self.onmessage = ({ data: { delta, evidence, minScore, scale, protocol } }: MessageEvent<MeasuringOrder>) => {
  sheet = applySheetEdit(sheet, delta);
  const shown = sheet && { ...sheet, labels: sheet.labels.filter((label) => isShown(label, minScore)) };
  self.postMessage(shown && measure(sheetFindings(evidence, shown), scale, protocol));
};

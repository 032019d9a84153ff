import { measure, scaleSourceOf, type Measurement } from '../../core/measurement';
import type { EditablePhoto, Settings } from '../../core/project';
import { isShown, sheetEdit } from '../../core/review/edits';
import type { Sheet } from '../../core/review/review';
import { modelFindings } from '../../core/review/reviewed';
import { sheetOf, useEditor } from './editor';
import type { MeasuringOrder } from './measuring-worker';
import { settingsOf, useSession } from './session';

export function modelMeasurement(photo: EditablePhoto, settings: Settings): Measurement | null {
  const findings = modelFindings(photo);
  return findings && measure(findings, scaleSourceOf(settings, photo.correction), settings);
}

/** Keeps the editor's measurement up with its labels. One order is under way at a time, and only the newest waits. */
export function measureAsYouGo(): void {
  const worker = new Worker(new URL('./measuring-worker.ts', import.meta.url), { type: 'module' });
  let sent: Sheet | null = null;
  let underWay: { isWanted: boolean; isOutdated: boolean } | undefined;

  function update(): void {
    const editor = useEditor.getState();
    const { photo, minScore } = editor;
    const sheet = sheetOf(editor);
    const settings = settingsOf(useSession.getState());
    if (!photo || !sheet) return;
    if (sheet === photo.suggestion && sheet.labels.every((label) => isShown(label, minScore))) {
      if (underWay) underWay.isWanted = false;
      return useEditor.setState({ measurement: modelMeasurement(photo, settings) });
    }
    if (underWay) return void (underWay.isOutdated = true);
    const delta = sheetEdit(sent, sheet);
    if (!delta) return;
    const { width, height, correction, prediction } = photo;
    const evidence = {
      task: photo.task,
      width,
      height,
      correction,
      review: null,
      prediction: prediction && { ...prediction, detections: [], plants: [] },
    };
    const order: MeasuringOrder = {
      delta,
      evidence,
      minScore,
      scale: scaleSourceOf(settings, correction),
      protocol: settings,
    };
    [sent, underWay] = [sheet, { isWanted: true, isOutdated: false }];
    worker.postMessage(order);
  }

  function finish(measurement: Measurement | null): void {
    const finished = underWay;
    underWay = undefined;
    if (finished?.isWanted) useEditor.setState({ measurement });
    if (finished?.isOutdated) update();
  }

  worker.onmessage = ({ data }: MessageEvent<Measurement | null>) => finish(data);
  worker.onerror = () => finish(null);
  useEditor.subscribe((now, before) => {
    if (underWay && now.photo?.id !== before.photo?.id) underWay.isWanted = false;
    if (now.photo !== before.photo || now.draft !== before.draft || now.minScore !== before.minScore) update();
  });
  useSession.subscribe((now, before) => now.project !== before.project && update());
}

import type { Measurement } from '#core/measurement';
import { measurementOf, resultBy, reviewedResult } from '#core/photo-sources';
import type { PhotoDetail, Settings } from '#core/project';
import { storedReview, useEditor } from './editor';
import { settingsOf, useSession } from './session';

export function modelMeasurement(photo: PhotoDetail, settings: Settings): Measurement | null {
  const result = resultBy('model', photo);
  return result && measurementOf(result, photo, settings);
}

/** Keeps the editor's measurement up with its labels, on every frame of a drag. */
export function measureAsYouGo(): void {
  function update(): void {
    const { photo, draft } = useEditor.getState();
    if (!photo) return;
    const settings = settingsOf(useSession.getState());
    const shown = draft ?? storedReview(photo);
    const isUntouched = !draft && !photo.review;
    useEditor.setState({
      measurement: isUntouched
        ? modelMeasurement(photo, settings)
        : measurementOf(reviewedResult(photo, shown), photo, settings),
    });
  }

  useEditor.subscribe((now, before) => {
    if (now.photo !== before.photo || now.draft !== before.draft) update();
  });
  useSession.subscribe((now, before) => now.project !== before.project && update());
}

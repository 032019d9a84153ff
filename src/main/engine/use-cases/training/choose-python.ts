import { choosePython, findPython, setUpPython } from '../../jobs/python';

/** The one that is named, which is then remembered; or one that is set up now; or else the first that will do. */
export function pythonFor(
  { python, setUp }: { python?: string; setUp?: boolean },
  onProgress: (done: number) => void,
  stop: AbortSignal,
): Promise<string> {
  if (setUp) return setUpPython(onProgress, stop);
  return python === undefined ? findPython() : choosePython(python);
}

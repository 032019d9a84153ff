// Runs the app (`app [arguments]`), or a Node script that drives it, after setting up Electron and a display.
import { isRoot, runWithWindow } from './set-up';

const [target, ...rest] = process.argv.slice(2);
try {
  // Chromium's own sandbox cannot start as root.
  const app = (electron: string): string[] => [electron, '.', ...(isRoot ? ['--no-sandbox'] : [])];
  process.exitCode = runWithWindow((electron) => [
    ...(target === 'app' ? app(electron) : [process.execPath, target]),
    ...rest,
  ]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

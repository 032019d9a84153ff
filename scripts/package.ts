// Makes this platform's package in dist/: Electron, this Node, and the app. Targets may be named, as in `npm run package -- dir`.
import { basename, dirname, extname } from 'node:path';
import { build, Platform } from 'electron-builder';
import { electronExecutable } from './set-up';

const electron = electronExecutable();
const targets = process.argv.slice(2);

await build({
  targets: Platform.current().createTarget(targets.length > 0 ? targets : null),
  config: {
    // Elsewhere, electron-builder fetches the same Electron itself.
    electronDist: basename(electron) === 'electron' ? dirname(electron) : undefined,
    extraResources: [{ from: process.execPath, to: `node${extname(process.execPath)}` }],
  },
});

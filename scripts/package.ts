// Makes a Linux folder in dist/ that runs by itself: this machine's Electron, this Node, and the app.
import { dirname } from 'node:path';
import { build, Platform } from 'electron-builder';
import { electronExecutable } from './set-up';

await build({
  targets: Platform.LINUX.createTarget(),
  config: { electronDist: dirname(electronExecutable()), extraResources: [{ from: process.execPath, to: 'node' }] },
});

// Makes this platform's package in dist/: Electron, this Node, micromamba and the app.
// Targets may be named, as in `npm run package -- dir`.
import { execFileSync } from 'node:child_process';
import { basename, dirname, extname } from 'node:path';
import { build, Platform } from 'electron-builder';
import { version } from '../package.json';
import { completePackage } from './complete-package';
import { electronExecutable } from './set-up';

const electron = electronExecutable();
const targets = process.argv.slice(2);

await build({
  targets: Platform.current().createTarget(targets.length > 0 ? targets : null),
  config: {
    // Elsewhere, electron-builder fetches the same Electron itself.
    electronDist: basename(electron) === 'electron' ? dirname(electron) : undefined,
    extraResources: [{ from: process.execPath, to: `node${extname(process.execPath)}` }],
    afterPack: completePackage,
  },
});

// electron-builder would download an archiver for this, and so fail with no network.
if (process.platform === 'linux' && targets.length === 0) {
  const name = `Internode-${version}-linux-${process.arch}`;
  const folder = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  execFileSync(
    'tar',
    ['-czf', `${name}.tar.gz`, '--owner=0', '--group=0', `--transform=s,^${folder},${name},`, folder],
    { cwd: 'dist' },
  );
  console.log(`Wrote dist/${name}.tar.gz`);
}

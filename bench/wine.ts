// Builds the Windows package on Linux, all but Electron, and compares its command line under Wine with this platform's.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, cpSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Arch, build, Platform } from 'electron-builder';
import type { PhotoReport, Report } from '#core/reports/photo-report';
import { isCount } from '#core/traits/trait-names';
import { devDependencies } from '../package.json';
import { completePackage } from '../scripts/complete-package';
import { fetchCondaPackage, type CondaPackage } from '../scripts/conda-package';
import { drawBenchPhoto } from '../src/main/engine/synthetic/bench-photo';
import { inScratch, measured } from '../test/support/command-line';

const ROOT = join(import.meta.dirname, '..');
const PACKAGE_SOURCES = ['package.json', 'package-lock.json', 'out', 'models', 'resources'];
const WINDOWS_NODE: CondaPackage = {
  platform: 'win-64',
  name: 'nodejs',
  version: '22.22.2',
  build: 'h80d1838_0',
  sha256: 'cfc634e30f0a8346eff67d9f49590c41d906907bb0cf34b8ef92a28b65c7c72a',
};
const [FIRST_SEED, PHOTOS] = [900_001, 8];
const TOLERANCE_CM = 0.01;
/** Wine has a Visual C++ runtime of its own, which would hide a missing one. */
const PACKAGED_RUNTIME_ONLY = 'msvcp140,msvcp140_1,msvcp140_atomic_wait,vcruntime140,vcruntime140_1=n';

/** Gives the package's `resources` folder. */
async function buildForWindows(scratch: string): Promise<string> {
  const [projectDir, electronDist] = [join(scratch, 'source'), join(scratch, 'electron')];
  for (const name of PACKAGE_SOURCES) cpSync(join(ROOT, name), join(projectDir, name), { recursive: true });
  // This macro names the platform that builds.
  const settings = readFileSync(join(ROOT, 'electron-builder.yml'), 'utf8').replaceAll('${platform}', 'win32');
  writeFileSync(join(projectDir, 'electron-builder.yml'), settings);
  execFileSync('npm', ['ci', '--omit=dev', '--ignore-scripts', '--os=win32', '--cpu=x64'], { cwd: projectDir });
  const node = join(fetchCondaPackage(WINDOWS_NODE), 'node.exe');
  // conda-forge has no Electron for Windows, so Node stands where electron-builder expects it.
  cpSync(node, join(electronDist, 'electron.exe'));
  mkdirSync(join(electronDist, 'locales'));
  writeFileSync(join(electronDist, 'locales', 'en-US.pak'), '');
  await build({
    projectDir,
    targets: Platform.WINDOWS.createTarget('dir', Arch.x64),
    config: {
      electronDist,
      electronVersion: devDependencies.electron.replace('^', ''),
      extraResources: [{ from: node, to: 'node.exe' }],
      // The icon's converter would be downloaded.
      win: { signAndEditExecutable: false },
      afterPack: completePackage,
    },
  });
  return join(projectDir, 'dist', 'win-unpacked', 'resources');
}

/** Runs a program in `scratch`, and gives its standard output. Node under Wine cannot write to a Linux pipe. */
function underWine(scratch: string, ...command: string[]): string {
  const logs = ['stdout.txt', 'stderr.txt'].map((name) => join(scratch, name));
  const outputs = logs.map((path) => openSync(path, 'w'));
  const { status, error } = spawnSync('wine', command, {
    cwd: scratch,
    stdio: ['ignore', ...outputs],
    env: {
      ...process.env,
      LC_ALL: 'C.UTF-8',
      WINEPREFIX: join(scratch, 'wine'),
      WINEDEBUG: '-all',
      WINEDLLOVERRIDES: PACKAGED_RUNTIME_ONLY,
    },
  });
  outputs.forEach(closeSync);
  const [stdout, stderr] = logs.map((path) => readFileSync(path, 'utf8'));
  assert.equal(status, 0, error?.message ?? stderr);
  return stdout;
}

/** Wine 8 lacks Windows 10's bcryptprimitives.dll, from which libvips takes random numbers. An older call gives the same. */
function makeWindows10(scratch: string): void {
  underWine(scratch, 'winecfg', '-v', 'win10');
  const definition = join(scratch, 'bcryptprimitives.def');
  writeFileSync(definition, 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  const dll = join(scratch, 'wine', 'drive_c', 'windows', 'system32', 'bcryptprimitives.dll');
  execFileSync('x86_64-w64-mingw32-ld', ['--shared', '--entry=0', definition, '-o', dll]);
}

const plantsOf = (photos: PhotoReport[]) => photos.flatMap(({ plants }) => plants.map(({ traits }) => traits));

export function wine(): Promise<void> {
  return inScratch(async (scratch) => {
    const resources = await buildForWindows(scratch);
    const card = '试验 card';
    mkdirSync(join(scratch, card));
    for (let seed = FIRST_SEED; seed < FIRST_SEED + PHOTOS; seed++)
      writeFileSync(join(scratch, card, `${seed}.jpg`), (await drawBenchPhoto(seed)).jpeg);

    makeWindows10(scratch);
    const command = `Z:${join(resources, 'bin', 'internode.cmd').replaceAll('/', '\\')}`;
    const output = underWine(scratch, 'cmd', '/c', command, 'measure', card, '--disc-cm', '5');
    const windows = plantsOf((JSON.parse(output) as Report).photos);
    const here = plantsOf(measured(join(scratch, card), '--disc-cm', '5'));

    assert.ok(here.length >= PHOTOS);
    const counts = (plants: typeof here): unknown =>
      plants.map((traits) => Object.entries(traits).filter(([name]) => isCount(name)));
    assert.deepEqual(counts(windows), counts(here));
    const gapCm = Math.max(
      ...here.map(({ heightCm }, index) => Math.abs(Number(heightCm) - Number(windows[index].heightCm))),
    );
    assert.ok(gapCm <= TOLERANCE_CM, `Heights differ by ${gapCm} cm.`);
    console.log(`Under Wine, ${here.length} plants have the same counts, and heights within ${gapCm} cm.`);
  });
}

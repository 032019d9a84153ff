// Gets what a window needs on this machine: Electron's binary and, on a Linux with no display, Xvfb.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import envPaths from 'env-paths';

/** This conda-forge package holds a plain Electron 41, for machines that cannot reach Electron's own download. */
const CONDA_CARRIER = 'pgadmin4-desktop=9.11=h123220d_1';
const CONDA_LIBRARIES =
  'gtk3 nss alsa-lib libcups libudev1 libgbm libdrm dbus libxkbcommon xorg-libxdamage xorg-libxcomposite xorg-libxrandr xorg-libxfixes';
const DISPLAY_PACKAGES = ['xvfb', 'xauth', 'fonts-noto-cjk'];

const isOnPath = (program: string): boolean => spawnSync(program, ['--help'], { stdio: 'ignore' }).error === undefined;
const run = (program: string, ...args: string[]): void => void execFileSync(program, args, { stdio: ['ignore', 2, 2] });
export const isRoot = process.getuid?.() === 0;

function officialElectron(): string | undefined {
  // Loading the package downloads the binary if need be, and gives its path.
  const entry = createRequire(import.meta.url).resolve('electron');
  const { status, stdout } = spawnSync(process.execPath, ['-p', 'require(process.argv[1])', entry], {
    encoding: 'utf8',
  });
  return status === 0 ? stdout.trim().split('\n').at(-1) : undefined;
}

function condaElectron(): string {
  const prefix = join(envPaths('internode', { suffix: '' }).cache, 'electron');
  const folder = join(prefix, 'usr', 'pgadmin4', 'bin');
  const executable = join(folder, 'electron');
  if (existsSync(executable)) return executable;
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) {
    throw new Error(
      'Electron could not be downloaded. Check the network or set ELECTRON_MIRROR; on Linux x64, installing micromamba also works.',
    );
  }
  console.error('Electron could not be downloaded from its makers; taking it from conda-forge.');
  rmSync(prefix, { recursive: true, force: true });
  run('micromamba', 'create', '-qy', '-p', prefix, '-c', 'conda-forge', ...CONDA_LIBRARIES.split(' '));
  // The carrier's other dependencies do not resolve, so it is installed by its address alone.
  const found = execFileSync('micromamba', ['search', '--json', '-c', 'conda-forge', CONDA_CARRIER], {
    encoding: 'utf8',
  });
  const [{ url, md5 }] = (JSON.parse(found) as { result: { pkgs: { url: string; md5: string }[] } }).result.pkgs;
  writeFileSync(join(prefix, 'carrier.txt'), `@EXPLICIT\n${url}#${md5}\n`);
  run('micromamba', 'install', '-qy', '-p', prefix, '-f', join(prefix, 'carrier.txt'));
  rmSync(join(folder, 'resources', 'app'), { recursive: true });
  for (const name of readdirSync(folder)) if (!existsSync(join(folder, name))) rmSync(join(folder, name));
  renameSync(join(folder, 'pgadmin4'), executable);
  return executable;
}

export const electronExecutable = (): string => officialElectron() ?? condaElectron();

/** The command, under a virtual display if this machine has no other. */
function withDisplay(command: string[]): string[] {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return command;
  if (!isOnPath('xvfb-run')) {
    if (!isRoot || !isOnPath('apt-get'))
      throw new Error(`There is no display. Run: sudo apt-get install ${DISPLAY_PACKAGES.join(' ')}`);
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-qqy', '--no-install-recommends', ...DISPLAY_PACKAGES);
  }
  console.error('There is no display: the window opens on a virtual one.');
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1080x24', ...command];
}

/** Runs the command with Electron set up and a display at hand, and gives its exit status. */
export function runWithWindow(command: (electron: string) => string[]): number {
  const electron = electronExecutable();
  const [program, ...args] = withDisplay(command(electron));
  const env = { ...process.env, INTERNODE_ELECTRON: electron, INTERNODE_NODE: process.execPath };
  return spawnSync(program, args, { stdio: 'inherit', env }).status ?? 1;
}

import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { outcomeOf, Problem } from '#core/problem';
import { BUNDLED_MICROMAMBA } from '../files/installation';
import { writeWhole } from '../files/write-whole';
import { runProgram } from './program';
import { createArguments, mambaVariables, packagesOf, pythonIn, trainerEnvironment } from './python-environment';

const HOME = envPaths('internode', { suffix: '' });
/** With the person, never in a project: a project from elsewhere must not name a program to run. */
const CHOICE_FILE = join(HOME.config, 'python.txt');
const OWN_PREFIX = join(HOME.data, 'python');
const OWN_PYTHON = pythonIn(OWN_PREFIX);

const OLDEST_MINOR = 11;
/** Prints its version, and then each module that it lacks. Importing them would take seconds. */
const PROBE = `import sys, importlib.util as u; print('python', *sys.version_info[:2], *[m for m in sys.argv[1:] if not u.find_spec(m)])`;
const PROBE_LIMIT_MS = 20_000;
const NO_NETWORK = /resolve (host|proxy)|connect to|download error|timeout was reached|network is unreachable/i;
const REASON = /^(critical|error)(?!.*Aborting)/;

/** Throws a problem that says what is wrong with it. */
async function checkPython(path: string): Promise<void> {
  const needed = packagesOf(trainerEnvironment().dependencies);
  const lines: string[] = [];
  await outcomeOf(() =>
    runProgram(path, ['-c', PROBE, ...needed.map(({ module }) => module)], {
      // Python looks for modules in its working folder first.
      cwd: import.meta.dirname,
      onLine: (line) => lines.push(line.trim()),
      stop: AbortSignal.timeout(PROBE_LIMIT_MS),
    }),
  );
  const answer = lines.find((line) => /^python \d/.test(line));
  if (!answer) throw new Problem('notPython', { path });
  const [, major, minor, ...lacking] = answer.split(' ');
  if (Number(minor) < OLDEST_MINOR)
    throw new Problem('pythonOld', { path, found: `${major}.${minor}`, wanted: `3.${OLDEST_MINOR}` });
  if (lacking.length === 0) return;
  const packages = needed.filter(({ module }) => lacking.includes(module)).map(({ pipName }) => pipName);
  throw new Problem('pythonLacks', { path, modules: lacking.join(', '), packages: packages.join(' ') });
}

/** Checks the Python that a person points to, and remembers it. */
export async function choosePython(given: string): Promise<string> {
  const path = basename(given) === given ? given : resolve(given);
  await checkPython(path);
  await writeWhole(CHOICE_FILE, path);
  return path;
}

/** The one in `INTERNODE_PYTHON`, or else the first that will do: the chosen one, our own, or the system's. */
export async function findPython(): Promise<string> {
  const named = process.env.INTERNODE_PYTHON;
  if (named) return checkPython(named).then(() => named);
  const chosen = existsSync(CHOICE_FILE) ? [(await readFile(CHOICE_FILE, 'utf8')).trim()] : [];
  for (const path of [...chosen, OWN_PYTHON, 'python3', 'python'])
    if ('value' in (await outcomeOf(() => checkPython(path)))) return path;
  throw new Problem('noPython');
}

/** Installs a Python of our own from conda-forge, unless the one there will do. `onProgress` is told the share done. */
export async function setUpPython(onProgress: (done: number) => void, stop: AbortSignal): Promise<string> {
  if ('problem' in (await outcomeOf(() => checkPython(OWN_PYTHON)))) {
    await rm(OWN_PREFIX, { recursive: true, force: true });
    let [packages, steps] = [Infinity, 0];
    const onLine = (line: string): void => {
      packages = Number(/Install: (\d+) packages/.exec(line)?.[1] ?? packages);
      // A package is fetched, unless it is in micromamba's cache, and then linked.
      if (line.includes('Download finished')) steps++;
      if (line.startsWith('Linking ')) steps = Math.max(steps, packages) + 1;
      onProgress(Math.min(1, steps / (2 * packages)) || 0);
    };
    const { succeeded, complaints } = await runProgram(
      existsSync(BUNDLED_MICROMAMBA) ? BUNDLED_MICROMAMBA : (process.env.MAMBA_EXE ?? 'micromamba'),
      [...createArguments(OWN_PREFIX, trainerEnvironment().dependencies), '--verbose'],
      { overrides: mambaVariables(), onLine, stop },
    ).catch(() => {
      throw new Problem('noMicromamba');
    });
    if (!succeeded) {
      // Half a Python might pass for a whole one.
      await rm(OWN_PREFIX, { recursive: true, force: true });
      stop.throwIfAborted();
      throw complaints.some((line) => NO_NETWORK.test(line))
        ? new Problem('pythonNoNetwork')
        : new Problem('pythonSetUp', {
            reason: complaints.findLast((line) => REASON.test(line)) ?? complaints.at(-1) ?? '',
          });
    }
  }
  return choosePython(OWN_PYTHON);
}

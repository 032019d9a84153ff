import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Device } from '#core/devices';
import type { ProblemCode, ProblemData } from '#core/problem';
import type { FileProblem, Progress } from '#core/project';
import { explain, t } from '#core/translate';
import { checkFree, reportFile, type ReportOutput } from '../engine/use-cases/reports/report-output';

const REDRAW_MS = process.stderr.isTTY ? 100 : 5000;
const CLEAR_LINE = process.stderr.isTTY ? '\r\x1b[K' : '';
const NAMES_SHOWN = 3;
let drawnAt = performance.now();

/** A file's name may hold control characters, which a terminal would obey. */
export function say(message: string): void {
  process.stderr.write(`${CLEAR_LINE}${message.replace(/\p{Cc}/gu, '\uFFFD')}\n`);
}

/** To standard output, or fails. Node's own stream overlooks a short write to a file, and `console` any error. */
export function print(text: string): void {
  if (!(process.stdout instanceof Socket)) return writeFileSync(1, text);
  process.stdout.write(text);
}

// A reader that has gone, as `head` does, needs no message.
process.stdout.on('error', () => (process.exitCode = 1));

export const printJson = (value: unknown): void => print(`${JSON.stringify(value)}\n`);

export function fail(problem: ProblemData): void {
  say(explain(problem));
  process.exitCode = 1;
}

const NO_FAILURES: ProblemCode[] = ['duplicate', 'repaired'];

/** Any other problem means that an input was not handled. */
export function sayProblem({ file, problem }: FileProblem): void {
  say(`${file}: ${explain(problem)}`);
  if (!NO_FAILURES.includes(problem.code)) process.exitCode = 1;
}

export const sayDevice = (device: Device): void => say(t('jobs.device', { device: t(`devices.${device}`) }));

export function sayPassedOver(names: readonly string[]): void {
  const shown = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ', …' : '');
  if (names.length > 0) say(t('cli.passedOver', { count: names.length, names: shown }));
}

/** Redraws one line in place on a terminal, and adds a line now and then to a log. */
export function showLine(line: string): void {
  if (performance.now() - drawnAt < REDRAW_MS) return;
  drawnAt = performance.now();
  process.stderr.write(process.stderr.isTTY ? `${CLEAR_LINE}${line}` : `${line}\n`);
}

export function showProgress({ done, total, secondsLeft }: Progress): void {
  const left = secondsLeft === null ? [] : [t('jobs.secondsLeft', { count: secondsLeft })];
  showLine([t('jobs.progress', { done, total }), ...left].join(', '));
}

/** To the file, or as JSON to standard output. */
export async function outputTo(path: string | undefined): Promise<ReportOutput> {
  if (path === undefined) return { isPage: false, write: (report) => printJson(report.json) };
  const output = reportFile(path);
  await checkFree(path);
  return output;
}

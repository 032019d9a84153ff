import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { createBirpc, type BirpcReturn } from 'birpc';
import { app } from 'electron';
import type { AppEvent } from '#core/api/calls';
import { outcomeOf, Problem, valueOf } from '#core/problem';
import { language } from '#core/translate';
import { builtProgram } from '../engine/files/installation';
import type { EngineSide, ShellSide } from '../engine/index';
import type { Service } from '../engine/use-cases/window/service';

/** An engine that dies sooner than this after starting would only die again. */
const SHORTEST_LIFE_MS = 2000;
const MOST_EARLY_DEATHS = 3;

/** The copy that a package brings, or the one that started us from a checkout. */
const plainNode = (): string =>
  app.isPackaged
    ? join(process.resourcesPath, process.platform === 'win32' ? 'node.exe' : 'node')
    : (process.env.INTERNODE_NODE ?? 'node');

/**
 * Starts and watches the engine. It runs under plain Node, not Electron, whose own GLib clashes with sharp's on Linux;
 * so no native module needs rebuilding for Electron, and a crash in one cannot take the window down.
 */
export class EngineHost {
  /** The open project's folder, to open again after a restart. */
  folder: string | undefined;
  private child!: ChildProcess;
  private rpc!: BirpcReturn<EngineSide, ShellSide>;
  private earlyDeaths = 0;
  private isStopping = false;
  /** Calls wait while a new engine opens the project again. */
  private restarting: Promise<void> | undefined;

  constructor(
    private readonly emit: (event: AppEvent) => void,
    private readonly giveUp: (reason: string) => void,
  ) {
    this.start();
  }

  private start(): void {
    const startedAt = Date.now();
    const child = (this.child = fork(builtProgram('engine'), {
      execPath: plainNode(),
      execArgv: [],
      // Windows would open a console for it.
      ...{ windowsHide: true },
    }));
    // A batch fills every core, and the canvas must not wait behind it.
    if (child.pid) setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    const emit = (event: AppEvent): void => {
      if (event.kind === 'project') this.folder = event.project?.folder;
      this.emit(event);
    };
    const rpc = (this.rpc = createBirpc<EngineSide, ShellSide>(
      { emit },
      // A failed send means that the engine has died, which `exit` deals with.
      {
        post: (message: object) => child.send(message, () => undefined),
        on: (receive) => child.on('message', receive),
        timeout: -1,
      },
    ));
    child.once('error', (error) => this.giveUp(error.message));
    child.once('exit', (code, signal) => {
      void rpc.$rejectPendingCalls(({ reject }) => reject(new Problem('engineStopped')));
      if (this.isStopping) return;
      this.earlyDeaths = Date.now() - startedAt < SHORTEST_LIFE_MS ? this.earlyDeaths + 1 : 0;
      if (this.earlyDeaths >= MOST_EARLY_DEATHS) this.giveUp(String(signal ?? code));
      else this.restarting = this.restart();
    });
  }

  private async restart(): Promise<void> {
    this.start();
    const { folder, rpc } = this;
    await outcomeOf(() => rpc.perform('setLanguage', language()));
    if (folder) {
      const opened = await outcomeOf(async () =>
        valueOf(await rpc.perform('openProject', { folder, ifMissing: 'fail' })),
      );
      if ('problem' in opened) this.emit({ kind: 'project', project: null });
    }
    this.emit({ kind: 'engineRestarted' });
  }

  async call<Name extends keyof Service>(
    name: Name,
    argument: Parameters<Service[Name]>[0],
  ): Promise<Awaited<ReturnType<Service[Name]>>> {
    await this.restarting;
    return valueOf(await this.rpc.perform(name, argument)) as Awaited<ReturnType<Service[Name]>>;
  }

  /** The engine finishes what it was asked, closes the project and ends. Settles once it has. */
  async stop(): Promise<void> {
    this.isStopping = true;
    const { child } = this;
    if (!child.connected) return;
    child.disconnect();
    await once(child, 'exit');
  }
}

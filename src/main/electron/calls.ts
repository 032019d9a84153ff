import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { APP_ORIGIN, ENGINE_CALLS, SHELL_CALLS } from '#core/api/calls';
import { CHANNELS } from '#core/channels';
import { outcomeOf, Problem } from '#core/problem';
import type { EngineHost } from './engine-host';
import type { Shell } from './shell';

function parsed(schema: z.ZodType, argument: unknown): never {
  const result = schema.safeParse(argument);
  if (!result.success) throw new Problem('badCall', { reason: result.error.issues[0].message });
  // The table of calls pairs each schema with its handler, which the compiler cannot follow through a name.
  return result.data as never;
}

const isIn = <Table extends object>(table: Table, name: unknown): name is keyof Table =>
  typeof name === 'string' && Object.hasOwn(table, name);

/** The page's only way in: each call's sender, name and argument are checked. */
export function answerCalls(window: BrowserWindow, engine: EngineHost, shell: Shell): void {
  function handle(channel: string, answer: (...args: unknown[]) => unknown): void {
    ipcMain.handle(channel, ({ senderFrame }: IpcMainInvokeEvent, ...args: unknown[]) =>
      outcomeOf(() => {
        if (senderFrame !== window.webContents.mainFrame || senderFrame.origin !== APP_ORIGIN)
          throw new Problem('badCall', { reason: 'sender' });
        return answer(...args);
      }),
    );
  }

  handle(CHANNELS.call, (name, argument) => {
    if (isIn(ENGINE_CALLS, name)) return engine.call(name, parsed(ENGINE_CALLS[name].argument, argument));
    if (isIn(SHELL_CALLS, name)) return shell[name](parsed(SHELL_CALLS[name].argument, argument));
    throw new Problem('badCall', { reason: String(name) });
  });
  handle(CHANNELS.drop, (paths) => shell.drop(parsed(z.array(z.string().min(1)).min(1), paths)));
}

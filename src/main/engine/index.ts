// The engine as a child process of the window's main process, under plain Node.
import { createBirpc } from 'birpc';
import type { AppEvent } from '#core/api/calls';
import { outcomeOf, type Outcome } from '#core/problem';
import { createService, type Service } from './use-cases/window/service';

export interface EngineSide {
  perform(name: keyof Service, argument: unknown): Promise<Outcome<unknown>>;
}

export interface ShellSide {
  emit(event: AppEvent): void;
}

const service = createService((event) => void shell.emit.asEvent(event));
const shell = createBirpc<ShellSide, EngineSide>(
  { perform: (name, argument) => outcomeOf<unknown>(() => service[name](argument as never)) },
  {
    post: (message: object) => process.connected && process.send?.(message),
    on: (receive) => process.on('message', receive),
  },
);

// The window has gone, perhaps killed: every call that reached us is already in the store.
process.on('disconnect', () => void outcomeOf(() => service.closeProject(undefined)).then(() => process.exit()));

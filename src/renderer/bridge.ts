import { notifications } from '@mantine/notifications';
import type { AnswerOf, ArgumentOf, Bridge, CallName } from '#core/api/calls';
import { problemOf, valueOf, type ProblemData } from '#core/problem';
import { explain } from '#core/translate';

declare global {
  interface Window {
    internode: Bridge<File>;
  }
}

export type Arguments<Name extends CallName> = ArgumentOf<Name> extends undefined ? [] : [ArgumentOf<Name>];

export async function call<Name extends CallName>(name: Name, ...[argument]: Arguments<Name>): Promise<AnswerOf<Name>> {
  return valueOf(await window.internode.call(name, argument)) as AnswerOf<Name>;
}

export const tell = (message: string): void => void notifications.show({ id: message, message });

export function showProblem(problem: ProblemData): void {
  const message = explain(problem);
  notifications.show({ id: message, message, color: 'red', autoClose: false });
}

/** Lets work run on, and shows its problem if it has one. */
export const inBackground = (work: Promise<unknown>): void =>
  void work.catch((error: unknown) => showProblem(problemOf(error)));

export const send = <Name extends CallName>(name: Name, ...argument: Arguments<Name>): void =>
  inBackground(call(name, ...argument));

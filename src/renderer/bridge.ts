import { notifications } from '@mantine/notifications';
import { useEffect, useState } from 'react';
import type { AnswerOf, ArgumentOf, Bridge, CallName } from '../core/api';
import { problemOf, valueOf } from '../core/problem';
import { explain } from '../core/translate';

declare global {
  interface Window {
    internode: Bridge<File>;
  }
}

type Arguments<Name extends CallName> = ArgumentOf<Name> extends undefined ? [] : [ArgumentOf<Name>];

export async function call<Name extends CallName>(name: Name, ...[argument]: Arguments<Name>): Promise<AnswerOf<Name>> {
  return valueOf(await window.internode.call(name, argument)) as AnswerOf<Name>;
}

export const tell = (message: string): void => void notifications.show({ id: message, message });

/** Lets work run on, and shows its problem if it has one. */
export function inBackground(work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    const message = explain(problemOf(error));
    notifications.show({ id: message, message, color: 'red', autoClose: false });
  });
}

export const send = <Name extends CallName>(name: Name, ...argument: Arguments<Name>): void =>
  inBackground(call(name, ...argument));

/** A call's answer, asked for once when the component appears. */
export function useAnswer<Name extends CallName>(name: Name, ...argument: Arguments<Name>): AnswerOf<Name> | undefined {
  const [answer, setAnswer] = useState<AnswerOf<Name>>();
  const [asked] = useState(argument);
  useEffect(() => inBackground(call(name, ...asked).then(setAnswer)), [name, asked]);
  return answer;
}

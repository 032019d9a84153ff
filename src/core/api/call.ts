import { z } from 'zod';

export const nothing = z.undefined();
export const id = z.uuid();

/** A call's argument, which is checked on arrival, and the type of its answer. */
export const call =
  <Answer = void>() =>
  <Argument extends z.ZodType>(argument: Argument) =>
    ({ argument }) as { argument: Argument; answer: Answer };

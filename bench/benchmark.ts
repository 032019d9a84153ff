import { Option, type Command } from 'commander';

/** Adds a command to `npm run bench`. What `run` returns is printed by `--json`. */
export type AddBenchmark = <Options>(command: Command, run: (options: Options) => Promise<object>) => void;

export const dataOption = (): Option =>
  new Option('--data <folder>', 'the real photos and trials').default(process.env.INTERNODE_DATA);

import type { AddBenchmark } from './benchmark';

export function addModelBenchmarks(_: AddBenchmark): void {}

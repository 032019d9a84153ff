import type { AddBenchmark } from './benchmark';

export function addDatasetBenchmarks(_: AddBenchmark): void {}

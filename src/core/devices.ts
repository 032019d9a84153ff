/** Execution providers, by onnxruntime's names. */
export const DEVICES = ['cpu', 'cuda', 'dml', 'coreml', 'webgpu'] as const;
export type Device = (typeof DEVICES)[number];

export const DEVICE_WISHES = ['auto', 'cpu', 'gpu'] as const;
export type DeviceWish = (typeof DEVICE_WISHES)[number];

/** A GPU that gave the CPU's answers, and how fast each was. */
export interface GpuTrial {
  device: Device;
  startMs: number;
  runMs: number;
  /** On one core. */
  cpuRunMs: number;
}

/** The GPU runs one photo at a time and must start first; the CPU runs one on each of its workers. */
export function gpuPaysOff({ startMs, runMs, cpuRunMs }: GpuTrial, photos: number, workers: number): boolean {
  return startMs + photos * runMs < (photos * cpuRunMs) / workers;
}

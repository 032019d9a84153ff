import { drawBenchPhoto } from '../drawn/bench-photo';
import { RIPE_PALETTES } from '../drawn/paint-plant';
import { SAMPLE_PHOTOS } from './trial';

export async function drawSamplePhoto(index: number): Promise<Buffer> {
  const { seed, plant, fault } = SAMPLE_PHOTOS[index];
  const { jpeg } = await drawBenchPhoto(seed, {
    plant: plant.grown,
    palette: RIPE_PALETTES[plant.varietyIndex],
    ...fault,
  });
  return jpeg;
}

import { drawBenchPhoto } from './bench-photo';
import { RIPE_PALETTES } from './paint-plant';
import { SAMPLE_PHOTOS } from './sample-trial';

export async function drawSamplePhoto(index: number): Promise<Buffer> {
  const { seed, plant, fault } = SAMPLE_PHOTOS[index];
  const { jpeg } = await drawBenchPhoto(seed, {
    plant: plant.grown,
    palette: RIPE_PALETTES[plant.varietyIndex],
    ...fault,
  });
  return jpeg;
}

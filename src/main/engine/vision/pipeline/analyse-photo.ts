import type { Annotation } from '#core/annotation/annotation';
import { plantsOf } from '#core/annotation/stems';
import { BRANCH, POD, withoutLinks, type Detection } from '#core/detection';
import { centreOf, roundBox } from '#core/geometry/box';
import { centroid, distance, turnDeg } from '#core/geometry/point';
import type { Proposal } from '#core/model/decode-proposals';
import { leastBy, round } from '#core/numbers';
import type { Prediction } from '#core/photo-result';
import { detectionAreaSearch } from '#core/skeleton/detection-area-search';
import { nodesAndBoxes, splitIntoPlants, type Detections } from '#core/skeleton/detections';
import { taskOf } from '#core/tasks/definitions';
import { withPods } from '#core/tasks/skeleton-task';
import type { TaskName } from '#core/tasks/task';

const CLEAR_POLARITY = 0.12;

export const roundDetection = (detection: Detection): Detection => ({
  ...roundBox(detection),
  score: detection.score && round(detection.score, 3),
});

/** Adds what the published search makes of the same nodes and of these boxes. It leaves no node out, and no box empty. */
export function withPublishedSearch(prediction: Prediction, plants: readonly Detections[]): Prediction {
  const mains = plantsOf(prediction.nodes).map(([main]) => main.path);
  const skeletons = plants.flatMap((plant) => {
    const main = mains.find(([[x, y]]) => plant.nodes.some(({ cx, cy }) => cx === x && cy === y));
    return main ? detectionAreaSearch(plant, main) : [];
  });
  const others = prediction.boxes.filter(({ label }) => label !== BRANCH);
  const pods = others.filter(({ label }) => label === POD);
  const published = {
    plants: withPods(skeletons, prediction.countsPods || pods.length > 0 ? pods : null),
    detections: [...plants.flatMap(({ boxes, nodes }) => [...boxes, ...nodes]), ...others].map(
      ({ hints, ...shape }: Detection) => withoutLinks(shape),
    ),
  };
  return {
    ...prediction,
    published,
    flags: prediction.flags.filter((flag) => flag !== 'strayNodes' && flag !== 'emptyBranch'),
  };
}

/** Which way the finder sees the labelled plant grow, if it sees that plant, and clearly. */
function growthInPicture(proposals: readonly Proposal[], { nodes, boxes }: Detections): number | undefined {
  if (proposals.length === 0 || nodes.length === 0) return undefined;
  const middle = centroid(nodes.map(centreOf));
  const { mainStem, polarity } = leastBy(proposals, (proposal) => distance(centreOf(proposal.mainStem), middle));
  const isAlongBox = boxes.length === 0 || Math.abs(turnDeg(mainStem.angleDeg, boxes[0].angleDeg) - 90) > 55;
  return polarity > CLEAR_POLARITY && isAlongBox && distance(centreOf(mainStem), middle) < mainStem.w / 2
    ? mainStem.angleDeg
    : undefined;
}

/** Joins the shapes of a label file or of a box detector. The picture is asked only where they do not tell base from tip. */
export async function annotateShapes(
  task: TaskName,
  shapes: readonly Detection[],
  findPlants: () => Promise<Proposal[]>,
): Promise<Annotation> {
  const { annotate } = taskOf(task);
  const annotation = annotate(shapes);
  if (!annotation.nodes.some(({ isDoubtfulBase }) => isDoubtfulBase)) return annotation;
  const proposals = await findPlants();
  const growthsDeg = splitIntoPlants(nodesAndBoxes(shapes)).map((plant) => growthInPicture(proposals, plant));
  if (growthsDeg.every((growthDeg) => growthDeg === undefined)) return annotation;
  return annotate(shapes, (plant) => ({ growthDeg: growthInPicture(proposals, plant) }));
}

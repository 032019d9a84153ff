import type { ReactNode } from 'react';
import type { Annotation, SkeletonNode } from '#core/annotation/annotation';
import { onlyIn } from '#core/annotation/differences';
import { plantsOf } from '#core/annotation/stems';
import { pictureUrl } from '#core/api/calls';
import { boxAround, cornersOf } from '#core/geometry/box';
import type { Path } from '#core/geometry/path';
import type { Point } from '#core/geometry/point';
import type { Size } from '#core/photo-result';
import { COLOURS, MAIN_STEM_COLOUR, stemColour } from '#core/review/classes';

const LINE = { fill: 'none', vectorEffect: 'non-scaling-stroke', strokeLinecap: 'round' } as const;
/** Of the shapes' long side. */
const MARGIN = 0.08;

/** For an SVG in the photo's pixels: the photo under its skeletons. */
export function SkeletonLayers({
  photo,
  nodes,
  dot = 3.5,
}: {
  photo: Size & { id: string };
  nodes: readonly SkeletonNode[];
  dot?: number;
}): ReactNode {
  return (
    <>
      <image
        href={pictureUrl(photo.id, 'preview')}
        width={photo.width}
        height={photo.height}
        preserveAspectRatio="none"
      />
      {plantsOf(nodes).flatMap((stems) =>
        stems.map(({ id, path }, index) => (
          <polyline key={id} points={path.join(' ')} stroke={stemColour(index)} strokeWidth={1.3} {...LINE} />
        )),
      )}
      <path
        d={dotsAt(plantsOf(nodes).map(([main]) => main.path[0]))}
        stroke={MAIN_STEM_COLOUR}
        strokeWidth={3 * dot}
        {...LINE}
      />
      <path d={dotsAt(nodes.map(({ at }) => at))} stroke={COLOURS.yellow} strokeWidth={dot} {...LINE} />
    </>
  );
}

const dotsAt = (places: readonly Point[]): string => places.map((place) => `M${place.join()}h0`).join('');

interface PictureProps {
  photo: Size & { id: string };
  annotation: Annotation;
  /** Another annotation of the photo. Both are framed alike, and what this one alone has is lit. */
  beside?: Annotation;
}

/** The photo, cropped to its plants. */
export function SkeletonPicture({ photo, annotation, beside }: PictureProps): ReactNode {
  const places = [...annotation.nodes, ...(beside?.nodes ?? [])].map(({ at }) => at);
  const whole: Point[] = [
    [0, 0],
    [photo.width, photo.height],
  ];
  const { cx, cy, w, h } = boxAround(places.length > 1 ? places : whole, 0);
  const margin = places.length > 1 ? MARGIN * Math.max(w, h) : 0;
  const own = beside && onlyIn(annotation, beside);
  const outlines = (paths: readonly Path[]): string => paths.map((path) => `M${path.join(' ')}Z`).join('');
  return (
    <svg
      className="picture"
      viewBox={[cx - w / 2 - margin, cy - h / 2 - margin, w + 2 * margin, h + 2 * margin].join(' ')}
      aria-hidden
    >
      <SkeletonLayers photo={photo} nodes={annotation.nodes} />
      {own && (
        <>
          <path
            d={outlines(annotation.boxes.filter(({ stemId }) => !stemId).map(cornersOf))}
            stroke={COLOURS.purple}
            {...LINE}
          />
          <path
            d={outlines([...own.links, ...own.boxes.map(cornersOf)])}
            stroke={COLOURS.vermilion}
            strokeOpacity={0.85}
            strokeWidth={4}
            {...LINE}
          />
          <path d={dotsAt(own.nodes)} stroke={COLOURS.vermilion} strokeOpacity={0.85} strokeWidth={13} {...LINE} />
        </>
      )}
    </svg>
  );
}

import { Control, controlsUtils, Rect, type Canvas } from 'fabric';
import type { Box } from '#core/geometry/box';
import { INK } from './paint';

const GRIPS = [
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
];
const TURN_HANDLE_OFFSET = 28;

/** fabric's controls round the one box being edited: corners and sides resize it, and a handle past its end turns it. */
export class Handles {
  private readonly frame = new Rect({
    fill: 'transparent',
    strokeWidth: 0,
    // Moving is the select tool's, as it moves many shapes at once; only the controls take the pointer here.
    lockMovementX: true,
    lockMovementY: true,
    objectCaching: false,
    hasBorders: false,
    lockScalingFlip: true,
    minScaleLimit: 0.01,
    transparentCorners: false,
    cornerSize: 9,
    cornerColor: '#ffffff',
    cornerStrokeColor: INK,
    borderColor: '#ffffff',
  });

  constructor(
    private readonly canvas: Canvas,
    onChange: (box: Box, isFinal: boolean) => void,
  ) {
    const { scalingX, scalingY, scalingEqually, scaleCursorStyleHandler, rotationWithSnapping, renderCircleControl } =
      controlsUtils;
    const grips = GRIPS.map(([x, y]) => {
      const actionHandler = x !== 0 && y !== 0 ? scalingEqually : x === 0 ? scalingY : scalingX;
      return [
        `${x},${y}`,
        new Control({ x: x / 2, y: y / 2, actionHandler, cursorStyleHandler: scaleCursorStyleHandler }),
      ] as const;
    });
    const turn = new Control({
      x: 0.5,
      y: 0,
      offsetX: TURN_HANDLE_OFFSET,
      sizeX: 13,
      sizeY: 13,
      cursorStyle: 'grab',
      actionName: 'rotate',
      actionHandler: rotationWithSnapping,
      render: renderCircleControl,
    });
    this.frame.controls = { ...Object.fromEntries(grips), turn };
    this.frame.on('scaling', () => onChange(this.box, false));
    this.frame.on('rotating', () => onChange(this.box, false));
    this.frame.on('modified', () => onChange(this.box, true));
    canvas.add(this.frame);
  }

  private get box(): Box {
    const { left, top, width, height, scaleX, scaleY, angle } = this.frame;
    return { cx: left, cy: top, w: width * scaleX, h: height * scaleY, angleDeg: angle };
  }

  show(box: Box | undefined): void {
    this.frame.visible = box !== undefined;
    if (!box) return void this.canvas.discardActiveObject();
    this.frame.set({
      left: box.cx,
      top: box.cy,
      width: Math.max(1, box.w),
      height: Math.max(1, box.h),
      angle: box.angleDeg,
      scaleX: 1,
      scaleY: 1,
    });
    this.canvas.setActiveObject(this.frame);
    this.frame.setCoords();
  }
}

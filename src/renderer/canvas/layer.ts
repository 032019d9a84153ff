import type { Brush } from './paint';
import type { View } from './view';

/** One sheet of the stack that makes the canvas. It can follow the view by moving what it last drew, which costs nothing. */
export class Layer {
  readonly element = document.createElement('canvas');
  private readonly brush: Brush;
  private drawnAt: View | undefined;

  constructor() {
    const brush = this.element.getContext('2d');
    if (!brush) throw new Error('No 2D canvas');
    this.brush = brush;
    this.element.className = 'layer';
  }

  draw(view: View, paint: (brush: Brush) => void): void {
    const { element, brush } = this;
    const [width, height] = [view.width, view.height].map((side) => Math.round(side * devicePixelRatio));
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    Object.assign(element.style, { width: `${view.width}px`, height: `${view.height}px`, transform: '' });
    brush.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    brush.clearRect(0, 0, view.width, view.height);
    paint(brush);
    this.drawnAt = view;
  }

  follow(view: View): void {
    if (this.drawnAt?.turn !== view.turn) return;
    const gain = view.zoom / this.drawnAt.zoom;
    this.element.style.transform = `translate(${view.x - this.drawnAt.x * gain}px, ${view.y - this.drawnAt.y * gain}px) scale(${gain})`;
  }
}

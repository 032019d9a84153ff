import { Canvas } from 'fabric';
import type { Label, Review } from '#core/annotation/annotation';
import { reshaped } from '#core/annotation/operations';
import { NODE, POD } from '#core/detection';
import type { Box } from '#core/geometry/box';
import type { Ellipse } from '#core/geometry/ellipse';
import { measuredPlants } from '#core/measurement';
import { plantsIn } from '#core/photo-result';
import { marksOf, resultBy } from '#core/photo-sources';
import { inBackground } from '../bridge';
import {
  reviewIn,
  selectedLabels,
  storedReview,
  taskIn,
  useEditor,
  visibleLabels,
  type Editor,
  type Tool,
} from '../state/editor';
import { editReview } from '../state/history';
import { correctScale } from '../state/scale-commands';
import { settingsOf, useSession } from '../state/session';
import { linkGesture, nodeGesture, podGesture, rotatedBoxGesture, uprightBoxGesture } from './drawing-gestures';
import { flashChange, paintFlash } from './flash';
import { current, type Gesture } from './gesture';
import { Handles } from './handles';
import { Layer } from './layer';
import { discGesture, marksGesture } from './measuring-gestures';
import { paintMistakes, useMistakes } from './mistakes';
import { labelsInSight, paintLabels, paintMarked, type Brush } from './paint';
import { paintDensity, shownDensity } from './paint-density';
import { paintDisc, paintMarks, paintOtherMarks, paintSelected } from './paint-overlay';
import { paintPhoto, sharpen } from './paint-photo';
import { paintDoubts, paintNumbers, paintPodNodes, paintStems } from './paint-skeleton';
import { routePointer } from './pointer-input';
import { selectGesture } from './select-gesture';
import { traceGesture } from './stem-gestures';
import { fitAtFirst, matrixOf, useView } from './view';

const GESTURES: Record<Tool, () => Gesture> = {
  select: selectGesture,
  trace: traceGesture,
  node: nodeGesture,
  pod: podGesture,
  rotatedBox: rotatedBoxGesture,
  uprightBox: uprightBoxGesture,
  link: linkGesture,
  disc: discGesture,
  ruler: () => marksGesture(2),
  protractor: () => marksGesture(3),
};

/** With more shapes than this in sight, panning and zooming move the last drawing, and redraw once at rest. */
const REDRAWN_WHILE_MOVING = 600;
const MOST_NODES_ON_TOP = 300;
const REST_MS = 120;
const MODEL_COLOUR = '#ffffff';

const differ = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length !== b.length || a.some((item, index) => item !== b[index]);

const shownDisc = ({ measurement }: Editor): Ellipse | undefined => measurement?.disc;

/** The skeleton's shapes follow a drag of any node, and so are painted on every frame, unless there are too many for that. */
function isOnTop({ photo }: Editor): (label: Label) => boolean {
  const isFew = photo !== null && storedReview(photo).nodes.length <= MOST_NODES_ON_TOP;
  return ({ parentId, stemId }) => isFew && (parentId !== undefined || stemId !== undefined);
}

/**
 * The canvas: the photo, the resting shapes, and fabric on top for the pointer, the handles and all that changes in a drag.
 * Only the box in hand is a fabric object, so a drag costs the same among five shapes or five thousand.
 */
export class Stage {
  private readonly photoLayer = new Layer();
  private readonly shapeLayer = new Layer();
  private readonly canvas: Canvas;
  private readonly handles: Handles;
  private readonly input: ReturnType<typeof routePointer>;
  private readonly endings: (() => void)[];
  private drawn = {
    photo: [] as unknown[],
    shapes: [] as unknown[],
    view: useView.getState(),
    inSight: 0,
    pictureWidth: 0,
  };
  private draftDisc: Ellipse | undefined;
  private frame = 0;
  private restTimer = 0;

  constructor(private readonly host: HTMLElement) {
    const top = document.createElement('canvas');
    host.append(this.photoLayer.element, this.shapeLayer.element, top);
    this.canvas = new Canvas(top, {
      selection: false,
      uniformScaling: false,
      uniScaleKey: null,
      renderOnAddRemove: false,
    });
    this.canvas.on('before:render', ({ ctx }) => this.paintTop(ctx));
    this.handles = new Handles(this.canvas, (box, isFinal) => this.reshape(box, isFinal));
    this.input = routePointer(this.canvas);
    Object.assign(current, { gesture: GESTURES[useEditor.getState().tool](), repaint: this.repaint });
    const observer = new ResizeObserver(() => this.resize());
    observer.observe(host);
    this.endings = [
      () => observer.disconnect(),
      useView.subscribe(this.repaint),
      useMistakes.subscribe(this.repaint),
      useSession.subscribe((now, before) => now.project !== before.project && this.repaint()),
      useEditor.subscribe((now, before) => {
        const isNewPhoto = now.photo?.id !== before.photo?.id;
        // Choosing a tool, even the same one, makes new marks, and starts the gesture afresh.
        if (isNewPhoto || (now.marks !== before.marks && now.marks.length === 0))
          current.gesture = GESTURES[now.tool]();
        if (isNewPhoto) fitAtFirst();
        if (now.photo !== before.photo) flashChange(before.photo, now.photo);
        this.repaint();
      }),
    ];
  }

  dispose(): void {
    current.gesture.finish?.();
    for (const end of this.endings) end();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.restTimer);
    Object.assign(current, { gesture: {}, repaint: () => undefined });
    void this.canvas.dispose();
    this.host.replaceChildren();
  }

  private resize(): void {
    const size = { width: this.host.clientWidth, height: this.host.clientHeight };
    const { width, height, x, y } = useView.getState();
    this.canvas.setDimensions(size);
    useView.setState({ ...size, x: x + (size.width - width) / 2, y: y + (size.height - height) / 2 });
    this.drawn.shapes = [];
    // Later changes of size, as when a job's strip appears, must not undo a person's zoom.
    if (this.drawn.photo.length === 0) fitAtFirst();
  }

  private reshape(box: Box, isFinal: boolean): void {
    const { tool, photo, selection } = useEditor.getState();
    const change = (review: Review): Review => reshaped(review, selection, () => box);
    if (tool === 'disc') {
      this.draftDisc = isFinal ? undefined : box;
      if (isFinal)
        correctScale({ disc: box.w >= box.h ? box : { ...box, w: box.h, h: box.w, angleDeg: box.angleDeg + 90 } });
    } else if (isFinal) editReview(change);
    else useEditor.setState({ draft: photo && change(storedReview(photo)) });
  }

  private readonly repaint = (): void => {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint();
    });
  };

  private paint(): void {
    const [editor, view] = [useEditor.getState(), useView.getState()];
    const { photo, tool } = editor;
    if (view.width === 0 || !photo) return;
    if (differ(this.drawn.photo, [photo.id, view])) {
      this.photoLayer.draw(view, (brush) => (this.drawn.pictureWidth = paintPhoto(brush, view, photo)));
      this.drawn.photo = [photo.id, view];
      clearTimeout(this.restTimer);
      this.restTimer = window.setTimeout(() => inBackground(this.rest()), REST_MS);
    }
    this.photoLayer.element.style.filter =
      editor.brightness === 1 && editor.contrast === 1
        ? ''
        : `brightness(${editor.brightness}) contrast(${editor.contrast})`;
    this.paintShapes(editor);

    this.canvas.setViewportTransform(matrixOf(view));
    this.canvas.defaultCursor = this.canvas.hoverCursor = tool === 'select' ? 'default' : 'crosshair';
    const inHand =
      tool === 'select' && editor.selection.size === 1
        ? selectedLabels(editor).find(({ label }) => label !== NODE)
        : undefined;
    if (!this.input.isOnHandle()) this.handles.show(tool === 'disc' ? shownDisc(editor) : inHand);
    this.canvas.renderAll();
    // What is on screen, for tests and benchmarks.
    Object.assign(this.host.dataset, {
      photo: photo.name,
      view: [view.zoom, view.x, view.y].join(),
      matrix: matrixOf(view).join(),
      pictureWidth: this.drawn.pictureWidth,
    });
  }

  /** All but the selected shapes. A drag changes only those, so this layer stays as it is. */
  private paintShapes(editor: Editor): void {
    const view = useView.getState();
    const { classes } = settingsOf(useSession.getState());
    const { photo, selection, hiddenClasses, hideAll, hideRotated, hideUpright, showCentres } = editor;
    const density = shownDensity(editor);
    const filters = [
      editor.showStemBoxes,
      editor.isFiltering && editor.draft,
      hiddenClasses,
      hideAll,
      hideRotated,
      hideUpright,
    ];
    const inputs = [photo, selection, ...filters, showCentres, classes, density];
    const isSame = !differ(this.drawn.shapes, inputs);
    if (isSame && this.drawn.view === view) return;
    if (isSame && this.drawn.view.turn === view.turn && this.drawn.inSight > REDRAWN_WHILE_MOVING)
      return this.shapeLayer.follow(view);
    const onTop = isOnTop(editor);
    const resting = labelsInSight(
      view,
      visibleLabels(editor).filter((label) => !selection.has(label.id) && !onTop(label)),
    );
    this.shapeLayer.draw(view, (brush) => {
      if (density) paintDensity(brush, view, density);
      paintMarked(brush, view, resting, classes, taskIn(editor).marked);
      paintLabels(brush, view, resting, classes, showCentres);
    });
    Object.assign(this.drawn, { shapes: inputs, view, inSight: resting.length });
  }

  private paintTop(brush: Brush): void {
    const [editor, view] = [useEditor.getState(), useView.getState()];
    const { photo, measurement, selection, hideAll, showModel, showCentres } = editor;
    const { classes, countCotyledonNode } = settingsOf(useSession.getState());
    const disc = this.draftDisc ?? shownDisc(editor);
    const labels = visibleLabels(editor);
    brush.save();
    if (disc && !hideAll) paintDisc(brush, view, disc);
    else if (photo && measurement && !hideAll) paintOtherMarks(brush, view, marksOf(photo), measurement);
    if (showModel && !hideAll) paintStems(brush, view, plantsIn(photo && resultBy('model', photo)), MODEL_COLOUR);
    const [plants, nodes] = hideAll ? [[], []] : [measuredPlants(measurement), reviewIn(editor)?.nodes ?? []];
    if (paintFlash(brush, view)) this.repaint();
    if (nodes.length <= MOST_NODES_ON_TOP) paintDoubts(brush, view, nodes);
    paintStems(brush, view, plants);
    const pods = labels.filter(({ id, label }) => label === POD && (editor.tool === 'pod' || selection.has(id)));
    paintPodNodes(brush, view, plants, labelsInSight(view, pods).slice(0, MOST_NODES_ON_TOP));
    paintLabels(brush, view, labels.filter(isOnTop(editor)), classes, showCentres);
    paintSelected(
      brush,
      view,
      labelsInSight(
        view,
        labels.filter(({ id }) => selection.has(id)),
      ),
      classes,
      showCentres,
    );
    if (nodes.length <= MOST_NODES_ON_TOP) paintNumbers(brush, view, plants, countCotyledonNode);
    if (photo && !hideAll) paintMistakes(brush, view, photo, editor.hiddenClasses);
    paintMarks(brush, view, editor);
    current.gesture.paint?.(brush, view);
    brush.restore();
  }

  /** Once the view has stopped moving: crisp shapes, and the full resolution if it is zoomed in. */
  private async rest(): Promise<void> {
    const [{ photo }, view] = [useEditor.getState(), useView.getState()];
    if (this.drawn.view !== view) {
      this.drawn.shapes = [];
      this.repaint();
    }
    if (photo && (await sharpen(view, photo, this.drawn.pictureWidth))) {
      this.drawn.photo = [];
      this.repaint();
    }
  }
}

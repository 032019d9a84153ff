import { IconArrowBackUp, IconArrowForwardUp, IconTrash } from '@tabler/icons-react';
import { NODE } from '#core/detection';
import { scale, toDegrees, type Point } from '#core/geometry/point';
import { inBackground } from '../bridge';
import { current } from '../canvas/gesture';
import { unturned, useView } from '../canvas/view';
import { chooseTool, select, useEditor, visibleLabels } from '../state/editor';
import { travel, useHistory } from '../state/history';
import {
  canPaste,
  copySelected,
  deleteSelected,
  duplicateSelected,
  nudgeSelected,
  paste,
  selected,
  turnSelected,
} from '../state/label-commands';
import { useQueue } from '../state/queue';
import { showDialog } from '../state/session';
import {
  allOf,
  canEdit,
  hasPhotos,
  hasProject,
  isOnCanvas,
  type Action,
  type ActionId,
  type ActionMenu,
} from './action';

const hasSelection = (): boolean => canEdit() && selected().length > 0;
const isAtRest = (): boolean => hasProject() && useEditor.getState().draft === null;
const isTracing = (): boolean => isOnCanvas() && useEditor.getState().tool === 'trace';

/** While a stem is being traced, undo and delete take back its last click. */
function unlessSteppingBack(run: () => void): () => void {
  return () => (current.gesture.stepBack?.() ? current.repaint() : run());
}

function selectAll(): void {
  if (isOnCanvas()) select(visibleLabels(useEditor.getState()).map(({ id }) => id));
  else useQueue.setState(({ ids }) => ({ ticked: new Set(ids) }));
}

function cancel(): void {
  const { tool, draft } = useEditor.getState();
  if (tool === 'select' && !draft) select([]);
  useEditor.setState({ draft: null });
  useQueue.setState({ ticked: new Set() });
  while (current.gesture.stepBack?.());
  chooseTool('select');
}

const TURNS: [ActionId, string, number][] = [
  ['turnLeft', 'Z', -0.1],
  ['turnLeftFinely', 'X', -0.01],
  ['turnRightFinely', 'C', 0.01],
  ['turnRight', 'V', 0.1],
];
const NUDGES: [ActionId, string, Point][] = [
  ['nudgeLeft', 'Left', [-1, 0]],
  ['nudgeRight', 'Right', [1, 0]],
  ['nudgeUp', 'Up', [0, -1]],
  ['nudgeDown', 'Down', [0, 1]],
];
const FAR_NUDGE = 10;

export const EDIT_MENU: ActionMenu = {
  name: 'edit',
  groups: [
    allOf(
      [
        {
          id: 'undo',
          keys: ['Ctrl+Z'],
          icon: IconArrowBackUp,
          repeats: true,
          isAvailable: () => useHistory.getState().canUndo || isTracing(),
          run: unlessSteppingBack(() => inBackground(travel('undo'))),
        },
        {
          id: 'redo',
          keys: ['Ctrl+Y', 'Ctrl+Shift+Z'],
          icon: IconArrowForwardUp,
          repeats: true,
          isAvailable: () => useHistory.getState().canRedo,
          run: () => inBackground(travel('redo')),
        },
      ],
      isAtRest,
    ),
    [
      { id: 'copy', keys: ['Ctrl+C'], isAvailable: hasSelection, run: copySelected },
      { id: 'paste', keys: ['Ctrl+V'], isAvailable: () => canEdit() && canPaste(), run: paste },
      { id: 'duplicate', keys: ['Ctrl+D'], isAvailable: hasSelection, run: duplicateSelected },
      {
        id: 'delete',
        keys: ['Delete', 'Backspace'],
        icon: IconTrash,
        isAvailable: () => hasSelection() || isTracing(),
        run: unlessSteppingBack(deleteSelected),
      },
      { id: 'relabel', keys: ['Ctrl+E'], isAvailable: hasSelection, run: () => showDialog('relabel') },
    ],
    allOf(
      [
        { id: 'selectAll', keys: ['Ctrl+Shift+A'], run: selectAll },
        { id: 'cancel', keys: ['Escape'], run: cancel },
      ],
      hasPhotos,
    ),
    allOf(
      TURNS.map(([id, key, byRad]): Action => ({
        id,
        keys: [key],
        repeats: true,
        run: () => turnSelected(toDegrees(byRad)),
      })),
      () => canEdit() && selected().some(({ label }) => label !== NODE),
    ),
    allOf(
      NUDGES.map(([id, key, by]): Action => ({
        id,
        keys: [key, `Shift+${key}`],
        repeats: true,
        run: (pressed) =>
          nudgeSelected(scale(unturned(useView.getState(), by), pressed?.startsWith('Shift') ? FAR_NUDGE : 1)),
      })),
      hasSelection,
    ),
  ],
};

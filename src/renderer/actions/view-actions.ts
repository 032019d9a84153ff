import { IconArrowsVertical, IconFocusCentered, IconGridDots, IconLayoutGrid, IconMaximize } from '@tabler/icons-react';
import { useMistakes } from '../canvas/mistakes';
import { fitPhoto, fitPlant, useView, zoomBy } from '../canvas/view';
import { taskIn, useEditor } from '../state/editor';
import { useQueue } from '../state/queue';
import { allOf, hasPhotos, isOnCanvas, type Action, type ActionMenu } from './action';

const ZOOM_STEP = 1.25;

function toggle(
  id: 'hideRotated' | 'hideUpright' | 'showCentres' | 'showStemBoxes' | 'showModel' | 'showDensity',
  key: string,
): Action {
  return {
    id,
    keys: [key],
    isOn: () => useEditor.getState()[id],
    run: () => useEditor.setState((editor) => ({ [id]: !editor[id] })),
  };
}

export const VIEW_MENU: ActionMenu = {
  name: 'view',
  groups: [
    [
      {
        id: 'grid',
        keys: ['Ctrl+G'],
        icon: IconLayoutGrid,
        isAvailable: hasPhotos,
        isOn: () => useQueue.getState().view === 'grid',
        run: () => useQueue.setState(({ view }) => ({ view: view === 'grid' ? 'canvas' : 'grid' })),
      },
      {
        id: 'ends',
        keys: ['Ctrl+B'],
        icon: IconArrowsVertical,
        isAvailable: () => hasPhotos() && taskIn(useEditor.getState()).kind === 'skeleton',
        isOn: () => useQueue.getState().view === 'ends',
        run: () => useQueue.setState(({ view }) => ({ view: view === 'ends' ? 'canvas' : 'ends' })),
      },
    ],
    allOf(
      [
        { id: 'zoomIn', keys: ['Ctrl+Plus', 'Plus'], repeats: true, run: () => zoomBy(ZOOM_STEP) },
        { id: 'zoomOut', keys: ['Ctrl+-', '-'], repeats: true, run: () => zoomBy(1 / ZOOM_STEP) },
        { id: 'actualSize', keys: ['Ctrl+='], run: () => zoomBy(1 / useView.getState().zoom) },
        { id: 'fitPlant', keys: ['F'], icon: IconFocusCentered, run: fitPlant },
        { id: 'fitPhoto', keys: ['Ctrl+F'], icon: IconMaximize, run: () => fitPhoto() },
        { id: 'fitWidth', keys: ['Ctrl+Shift+F'], run: () => fitPhoto('width') },
      ],
      isOnCanvas,
    ),
    allOf(
      [
        toggle('hideRotated', 'R'),
        toggle('hideUpright', 'N'),
        toggle('showCentres', 'B'),
        toggle('showStemBoxes', 'Shift+B'),
        toggle('showModel', 'Shift+M'),
        {
          ...toggle('showDensity', 'H'),
          icon: IconGridDots,
          isAvailable: () => taskIn(useEditor.getState()).mapped !== undefined,
        },
        {
          id: 'showMistakes',
          isOn: () => useMistakes.getState().isShown,
          run: () => useMistakes.setState(({ isShown }) => ({ isShown: !isShown })),
        },
        { id: 'hideAll', keys: ['Ctrl+H'], run: () => useEditor.setState({ hideAll: true }) },
        {
          id: 'showAll',
          keys: ['Ctrl+A'],
          run: () =>
            useEditor.setState({ hideAll: false, hideRotated: false, hideUpright: false, hiddenClasses: new Set() }),
        },
      ],
      isOnCanvas,
    ),
  ],
};

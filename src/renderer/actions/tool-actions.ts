import {
  IconAngle,
  IconArrowBarToDown,
  IconCircleDashed,
  IconCircleDot,
  IconLink,
  IconPlant2,
  IconPointer,
  IconRoute,
  IconRuler2,
  IconSquare,
  IconSquareRotated,
  type Icon,
} from '@tabler/icons-react';
import { current } from '../canvas/gesture';
import { chooseTool, sheetOf, useEditor, type Tool } from '../state/editor';
import {
  chooseClass,
  resetChoices,
  selectedNode,
  selectedStemNode,
  setBase,
  setMainStem,
} from '../state/label-commands';
import { settingsOf, showDialog, taskIn, useSession } from '../state/session';
import { allOf, canEdit, hasProject, type Action, type ActionMenu } from './action';

const tool = (id: Tool, key: string, icon: Icon): Action => ({
  id,
  keys: [key],
  icon,
  isOn: () => useEditor.getState().tool === id,
  run: () => chooseTool(id),
});

const hasSkeleton = (): boolean => taskIn(useSession.getState()).hasSkeleton;

function hasChoices(): boolean {
  const choices = useEditor.getState().photo?.review && sheetOf(useEditor.getState())?.choices;
  return Boolean(choices && choices.bases.length + choices.onMainStem.length + Object.keys(choices.links).length > 0);
}

function chooseClassByKey(pressed?: string): void {
  const style = settingsOf(useSession.getState()).classes.find(({ key }) => key === pressed);
  if (style) chooseClass(style.name);
  else if (pressed === undefined) showDialog('relabel');
}

function finishGesture(): void {
  current.gesture.finish?.();
  current.repaint();
}

export const TOOLS_MENU: ActionMenu = {
  name: 'tools',
  groups: [
    allOf(
      [
        tool('select', 'S', IconPointer),
        ...allOf([tool('trace', 'T', IconRoute), tool('node', 'Q', IconCircleDot)], hasSkeleton),
        tool('rotatedBox', 'E', IconSquareRotated),
        tool('uprightBox', 'W', IconSquare),
        {
          id: 'finishStem',
          keys: ['Enter'],
          isAvailable: () => useEditor.getState().tool === 'trace',
          run: finishGesture,
        },
      ],
      canEdit,
    ),
    allOf(
      [
        {
          id: 'setBase',
          keys: ['G'],
          icon: IconArrowBarToDown,
          isAvailable: () => selectedNode() !== undefined,
          run: setBase,
        },
        {
          id: 'setMainStem',
          keys: ['M'],
          icon: IconPlant2,
          isAvailable: () => selectedStemNode() !== undefined,
          run: setMainStem,
        },
        { ...tool('link', 'L', IconLink), isAvailable: () => selectedNode() !== undefined },
        { id: 'resetChoices', isAvailable: hasChoices, run: resetChoices },
      ],
      canEdit,
    ),
    allOf(
      [
        ...allOf([tool('disc', 'K', IconCircleDashed)], hasSkeleton),
        tool('ruler', 'U', IconRuler2),
        tool('protractor', 'P', IconAngle),
      ],
      canEdit,
    ),
    [
      { id: 'chooseClass', keys: [...'1234567890'], isAvailable: canEdit, run: chooseClassByKey },
      { id: 'classes', isAvailable: hasProject, run: () => showDialog('classes') },
    ],
  ],
};

import {
  IconAngle,
  IconArrowBarToDown,
  IconCapsuleHorizontal,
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
import type { Task } from '#core/tasks/task';
import { current } from '../canvas/gesture';
import { chooseTool, taskIn, useEditor, type Tool } from '../state/editor';
import { chooseClass, rejoin, selectedNode, selectedStemNode, setBase, setMainStem } from '../state/label-commands';
import { settingsOf, showDialog, useSession } from '../state/session';
import { allOf, canEdit, hasProject, type Action, type ActionMenu } from './action';

const tool = (id: Tool, key: string, icon: Icon): Action => ({
  id,
  keys: [key],
  icon,
  isOn: () => useEditor.getState().tool === id,
  run: () => chooseTool(id),
});

const taskHas = (id: Task['tools'][number]) => (): boolean => taskIn(useEditor.getState()).tools.includes(id);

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
        { ...tool('trace', 'T', IconRoute), isAvailable: taskHas('trace') },
        { ...tool('node', 'Q', IconCircleDot), isAvailable: taskHas('node') },
        { ...tool('pod', 'I', IconCapsuleHorizontal), isAvailable: taskHas('pod') },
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
        { id: 'rejoin', keys: ['J'], isAvailable: taskHas('rejoin'), run: rejoin },
      ],
      canEdit,
    ),
    allOf(
      [
        { ...tool('disc', 'K', IconCircleDashed), isAvailable: taskHas('disc') },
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

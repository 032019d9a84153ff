import { create } from 'zustand';
import type { Menus } from '#core/api/calls';
import { t } from '#core/translate';
import { send } from '../bridge';
import { current } from '../canvas/gesture';
import { useEditor } from '../state/editor';
import { useHistory } from '../state/history';
import { useQueue } from '../state/queue';
import { SCREENS, useSession } from '../state/session';
import { allOf, hasProject, type Action, type ActionId, type ActionMenu } from './action';
import { EDIT_MENU } from './edit-actions';
import { FILE_MENU, HELP_MENU } from './project-actions';
import { REVIEW_MENU } from './review-actions';
import { TOOLS_MENU } from './tool-actions';
import { VIEW_MENU } from './view-actions';

const isOnPhotos = (): boolean => useSession.getState().screen === 'photos';
const PHOTO_MENUS = [EDIT_MENU, TOOLS_MENU, REVIEW_MENU, VIEW_MENU].map((menu) => ({
  ...menu,
  // Undo and redo are for every screen.
  groups: menu.groups.map((group) => (group[0].id === 'undo' ? group : allOf(group, isOnPhotos))),
}));

const GO_MENU: ActionMenu = {
  name: 'go',
  groups: [
    SCREENS.map((screen, index) => ({
      id: `${screen}Screen`,
      keys: [`Ctrl+${index + 1}`],
      isGlobal: true,
      isAvailable: hasProject,
      run: () => useSession.setState({ screen }),
    })),
  ],
};

/** Whatever leaves the project or reads it keeps a stem that is half traced first. */
const keepingTrace = (action: Action): Action => ({
  ...action,
  run(pressed) {
    current.gesture.finish?.();
    action.run(pressed);
  },
});

export const MENUS = [
  { ...FILE_MENU, groups: FILE_MENU.groups.map((group) => group.map(keepingTrace)) },
  ...PHOTO_MENUS,
  GO_MENU,
  HELP_MENU,
];
export const ACTIONS = MENUS.flatMap(({ groups }) => groups.flat());
export const ACTION = Object.fromEntries(ACTIONS.map((action) => [action.id, action])) as Record<ActionId, Action>;

/** Rebuilding the native menus is slow, so it waits for a pause. */
const MENU_DELAY_MS = 250;

export const useActionStates = create<Partial<Record<ActionId, 'unavailable' | 'off' | 'on'>>>(() => ({}));

export function runAction(id: string, pressed?: string): void {
  const action = ACTIONS.find((each) => each.id === id);
  if (action && (action.isAvailable?.() ?? true)) action.run(pressed);
}

function nativeMenus(): Menus {
  const item = ({ id, keys }: Action) => ({
    id,
    label: t(`actions.${id}`),
    shortcut: keys?.[0],
    enabled: useActionStates.getState()[id] !== 'unavailable',
  });
  return MENUS.map(({ name, groups }) => ({
    label: t(`menus.${name}`),
    groups: groups.map((group) => group.map(item)),
  }));
}

/** Keeps buttons and menus up with what can be done. */
export function followActionStates(): void {
  let menuTimer = 0;
  let isDue = false;
  function update(): void {
    isDue = false;
    // Buttons would flicker if they were greyed for the length of every drag.
    if (useEditor.getState().draft) return;
    const states = ACTIONS.map(
      ({ id, isAvailable, isOn }) => [id, isAvailable?.() === false ? 'unavailable' : isOn?.() ? 'on' : 'off'] as const,
    );
    if (states.every(([id, state]) => useActionStates.getState()[id] === state)) return;
    useActionStates.setState(Object.fromEntries(states));
    clearTimeout(menuTimer);
    menuTimer = window.setTimeout(() => send('showMenus', nativeMenus()), MENU_DELAY_MS);
  }
  function schedule(): void {
    if (!isDue) requestAnimationFrame(update);
    isDue = true;
  }
  for (const store of [useEditor, useHistory, useQueue, useSession]) store.subscribe(schedule);
  useSession.subscribe((now, before) => now.language !== before.language && send('showMenus', nativeMenus()));
  update();
}

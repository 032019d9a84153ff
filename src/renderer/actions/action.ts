import type { Icon } from '@tabler/icons-react';
import type english from '../../../resources/translations/en';
import { useEditor } from '../state/editor';
import { useQueue } from '../state/queue';
import { useSession } from '../state/session';

export type ActionId = keyof typeof english.actions;

/** One thing that a user can do. The menus, the toolbar, the keys and the help sheet all come from these. */
export interface Action {
  /** Also the key of its name in the translations. */
  id: ActionId;
  /** As `keyOf` writes them. The first is the one shown. */
  keys?: string[];
  icon?: Icon;
  isAvailable?: () => boolean;
  isOn?: () => boolean;
  /** Its key works in a text field too. */
  isGlobal?: boolean;
  /** Holding its key repeats it. */
  repeats?: boolean;
  /** Is told the key, if it was by a key. */
  run: (pressed?: string) => void;
}

/** A menu: groups of actions, with lines between. */
export interface ActionMenu {
  name: keyof typeof english.menus;
  groups: Action[][];
}

export const hasProject = (): boolean => Boolean(useSession.getState().project);
export const hasPhotos = (): boolean => Boolean(useSession.getState().rows?.size);
export const isOnCanvas = (): boolean => useEditor.getState().photo !== null && useQueue.getState().view === 'canvas';

/** Labels must not change under a drag, nor while the next photo is on its way. */
export function canEdit(): boolean {
  const { draft, photo, photoId } = useEditor.getState();
  return isOnCanvas() && draft === null && photo?.id === photoId;
}

export const allOf = (actions: Action[], isAvailable: () => boolean): Action[] =>
  actions.map((action) => ({ ...action, isAvailable: () => isAvailable() && (action.isAvailable?.() ?? true) }));

import { ACTIONS } from './all-actions';

const KEY_NAMES: Partial<Record<string, string>> = {
  ' ': 'Space',
  '+': 'Plus',
  ArrowLeft: 'Left',
  ArrowRight: 'Right',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
};
const isMac = navigator.userAgent.includes('Mac');

/** In Electron's notation. Cmd counts as Ctrl, and Shift is left out where it only served to type a sign. */
function keyOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const isSign = /^[^\p{L} ]$/u.test(key);
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && !isSign && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

export const spellKey = (key: string): string => key.replace('Plus', '+').replace('Ctrl', isMac ? '⌘' : 'Ctrl');

/** Text fields and dialogs keep their keys, and so do controls that were reached by keyboard. */
function belongsElsewhere(key: string, isGlobal = false): boolean {
  const focused = document.activeElement;
  if (
    document.querySelector('[role=dialog], [role=menu]') ||
    (!isGlobal && focused?.matches('input:not([type=checkbox], [type=radio]), textarea, select'))
  )
    return true;
  return (
    isFocusByKeyboard && focused !== document.body && ['Space', 'Enter', 'Left', 'Right', 'Up', 'Down'].includes(key)
  );
}

let isFocusByKeyboard = false;

export function listenForKeys(): void {
  const byKey = new Map(ACTIONS.flatMap((action) => (action.keys ?? []).map((key) => [key, action] as const)));
  window.addEventListener('pointerdown', () => (isFocusByKeyboard = false), true);
  window.addEventListener(
    'keydown',
    (event) => {
      const key = keyOf(event);
      if (event.key === 'Tab') isFocusByKeyboard = true;
      const action = byKey.get(key);
      if (!action || belongsElsewhere(key, action.isGlobal)) return;
      event.preventDefault();
      // Or Space would also press the button that was last clicked, and what was being typed would be lost.
      if ((!isFocusByKeyboard || action.isGlobal) && document.activeElement instanceof HTMLElement)
        document.activeElement.blur();
      if ((action.repeats || !event.repeat) && (action.isAvailable?.() ?? true)) action.run(key);
    },
    true,
  );
}

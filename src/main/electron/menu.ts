import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { Menus } from '#core/api/calls';
import { t } from '#core/translate';

/** On macOS, text fields get their editing keys from these roles. They act on a key that the page has left alone. */
const TEXT_ROLES = ['undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'] as const;
const MAC_MENU: MenuItemConstructorOptions = {
  role: 'appMenu',
  submenu: [
    { role: 'about' },
    ...TEXT_ROLES.map((role) => ({ role, visible: false })),
    { role: 'hide' },
    { role: 'quit' },
  ],
};

/** The page's one list of actions fills the menus. The page also handles the keys, so here they are only shown. */
export function showMenus(menus: Menus, choose: (id: string) => void): void {
  const isMac = process.platform === 'darwin';
  const template = menus.map(({ label, groups }, index): MenuItemConstructorOptions => {
    const items = groups.map((group) =>
      group.map(({ id, label, enabled, shortcut }): MenuItemConstructorOptions => ({
        id,
        enabled,
        label: label.replaceAll('&', '&&'),
        // macOS cannot show a shortcut without taking it, which would steal letters from text fields.
        accelerator: isMac ? undefined : shortcut,
        registerAccelerator: false,
        click: () => choose(id),
      })),
    );
    if (index === 0 && !isMac) items.push([{ role: 'quit', label: t('menus.quit') }]);
    return {
      label,
      submenu: items.flatMap((group, at): MenuItemConstructorOptions[] =>
        at > 0 ? [{ type: 'separator' }, ...group] : group,
      ),
    };
  });
  const system = isMac ? [MAC_MENU] : [];
  Menu.setApplicationMenu(Menu.buildFromTemplate([...system, ...template]));
}

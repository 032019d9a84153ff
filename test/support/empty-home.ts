import { join } from 'node:path';

/** The variables that make `folder` the home of a new user, on any platform. */
export const homeVariables = (folder: string): Record<string, string> => ({
  HOME: folder,
  USERPROFILE: folder,
  APPDATA: join(folder, 'AppData', 'Roaming'),
  LOCALAPPDATA: join(folder, 'AppData', 'Local'),
  XDG_CONFIG_HOME: join(folder, '.config'),
  XDG_DATA_HOME: join(folder, '.local', 'share'),
  XDG_CACHE_HOME: join(folder, '.cache'),
});

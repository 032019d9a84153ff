import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { AppEvent, Bridge } from '#core/api/calls';
import { CHANNELS } from '#core/channels';

const bridge: Bridge<File> = {
  call: (name, argument) => ipcRenderer.invoke(CHANNELS.call, name, argument),
  // Only a file that the user really dropped has a path, so the page cannot make one up.
  drop: (files) =>
    ipcRenderer.invoke(
      CHANNELS.drop,
      files.map((file) => webUtils.getPathForFile(file)),
    ),
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_, event: AppEvent) => listener(event)),
};

contextBridge.exposeInMainWorld('internode', bridge);

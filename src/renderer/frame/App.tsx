import { createTheme, MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { PhotosScreen } from '../photos/PhotosScreen';
import { useSession } from '../state/session';
import { Welcome } from '../welcome/Welcome';
import { Dialogs } from './Dialogs';
import { DropTarget } from './DropTarget';
import { Header } from './Header';
import { JobStrips } from './JobStrips';

const theme = createTheme({
  primaryColor: 'teal',
  primaryShade: { light: 9, dark: 8 },
  defaultRadius: 'md',
  fontFamily: '"Inter Variable", "Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", sans-serif',
  components: { Tooltip: { defaultProps: { openDelay: 400, fz: 'xs' } } },
});

export function App(): ReactNode {
  const project = useSession((session) => session.project);
  return (
    <MantineProvider theme={theme} defaultColorScheme="auto">
      <title>{project ? `${project.name} – Internode` : 'Internode'}</title>
      <div className="frame">
        <Header />
        <JobStrips />
        {project === null && <Welcome />}
        {project && <PhotosScreen key={project.folder} />}
      </div>
      <Dialogs />
      <DropTarget />
      <Notifications position="bottom-center" limit={3} />
    </MantineProvider>
  );
}

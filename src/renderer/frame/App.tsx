import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { lazy, Suspense, type ReactNode } from 'react';
import { LabelDialog } from '../dataset/LabelDialog';
import { TeachingStrip } from '../models/TeachingStrip';
import { TrainingStrip } from '../models/TrainingStrip';
import { PatternOffer } from '../photos/PatternOffer';
import { PhotosScreen } from '../photos/PhotosScreen';
import { PlantsScreen } from '../plants/PlantsScreen';
import { SheetDialog } from '../plants/SheetDialog';
import { ConflictStrip } from '../project/Conflicts';
import { useSession } from '../state/session';
import { Welcome } from '../welcome/Welcome';
import { Dialogs } from './Dialogs';
import { DropTarget } from './DropTarget';
import { Header } from './Header';
import { JobStrips } from './JobStrips';
import { WatchStrip } from './WatchStrip';
import { readableColours, theme } from './theme';

/** Loaded when first shown, as the plotting library would slow the start. */
const ReportScreen = lazy(async () => ({ default: (await import('../reports/ReportScreen')).ReportScreen }));

const DatasetScreen = lazy(async () => ({ default: (await import('../dataset/DatasetScreen')).DatasetScreen }));
const ModelsScreen = lazy(async () => ({ default: (await import('../models/ModelsScreen')).ModelsScreen }));

function Screen(): ReactNode {
  const screen = useSession((session) => session.screen);
  return (
    <>
      {screen === 'photos' && <PhotosScreen />}
      <Suspense>
        {screen === 'plants' && <PlantsScreen />}
        {(screen === 'accuracy' || screen === 'varieties') && <ReportScreen />}
        {screen === 'dataset' && <DatasetScreen />}
        {screen === 'models' && <ModelsScreen />}
        <SheetDialog />
      </Suspense>
      <LabelDialog />
    </>
  );
}

export function App(): ReactNode {
  const project = useSession((session) => session.project);
  const language = useSession((session) => session.language);
  return (
    <MantineProvider theme={theme} cssVariablesResolver={readableColours} defaultColorScheme="auto">
      <title>{project ? `${project.name} – Internode` : 'Internode'}</title>
      <div className="frame" key={language}>
        <Header />
        <WatchStrip />
        <JobStrips />
        <TrainingStrip />
        <TeachingStrip />
        <PatternOffer />
        {project && <ConflictStrip key={project.folder} />}
        {project === null && <Welcome />}
        {project && <Screen key={project.folder} />}
      </div>
      <Dialogs />
      <DropTarget key={`drop ${language}`} />
      <Notifications position="bottom-center" limit={3} />
    </MantineProvider>
  );
}

import { createRoot } from 'react-dom/client';
import { followActionStates, runAction } from './actions/all-actions';
import { listenForKeys } from './actions/keyboard';
import { App } from './frame/App';
import { followLanguage } from './frame/LanguageMenu';
import { followEngine } from './state/follow-engine';
import { measureAsYouGo } from './state/live-measurement';
import '@fontsource-variable/inter';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './styles.css';

await followLanguage();
followEngine(runAction);
followActionStates();
measureAsYouGo();
listenForKeys();
createRoot(document.getElementById('root') ?? document.body).render(<App />);

import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const NODE = { regex: '^(node:|sharp$|better-sqlite3$|onnxruntime-node$)', message: 'This code runs without Node.' };
const ELECTRON = { regex: '^electron$', message: 'Only the shell and the preload script run in Electron.' };
const FABRIC = { regex: '^fabric$', message: 'fabric stays inside the canvas folder.' };
const RAW_IPC = { regex: '^electron$', importNames: ['ipcMain', 'ipcRenderer'], message: 'Calls go through calls.ts.' };
const layers = (...names) => ({
  regex: `^\\..*/(${names.join('|')})/`,
  message: 'Imports point one way, towards core.',
});
const SHELL = {
  regex: '/(app-protocol|calls|engine-host|language|menu|recent-projects|shell|window)$',
  message: 'Imports point one way, towards core.',
};
const ENGINE_CODE = {
  regex: '/engine/(?!installation$|store/layout$|files/write-whole$)',
  allowTypeImports: true,
  message: 'The engine runs in its own process: its native modules must not load in Electron.',
};
const forbid = (files, ...patterns) => ({
  files: [files],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

export default typescript.config(
  { ignores: ['out', 'dist', '.cache', 'test-results'] },
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/no-non-null-assertion': 'error',
      eqeqeq: 'error',
    },
  },
  { files: ['test/**', '*.js'], extends: [typescript.configs.disableTypeChecked] },
  {
    files: ['src/renderer/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['src/**'],
    ignores: ['**/files/write-whole.ts', '**/cli/terminal.ts', '**/gpu-trial.ts'],
    rules: {
      'no-console': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ImportDeclaration[source.value=/^node:fs/] > ImportSpecifier[imported.name=/^(write|append|copyFile|cp|createWrite|rename|mkdir)/]',
          message: 'Files are written through write-whole.ts, which fails unless they are whole.',
        },
      ],
    },
  },
  forbid('src/core/**', NODE, ELECTRON, FABRIC, layers('main', 'preload', 'renderer')),
  forbid('src/main/*.ts', ENGINE_CODE, RAW_IPC, layers('cli', 'preload', 'renderer')),
  forbid('src/main/shell/**', ENGINE_CODE, RAW_IPC, layers('cli', 'preload', 'renderer')),
  forbid('src/main/calls.ts', ENGINE_CODE, layers('cli', 'preload', 'renderer')),
  forbid('src/main/engine/**', ELECTRON, SHELL, layers('cli', 'preload', 'renderer')),
  forbid('src/main/cli/**', ELECTRON, SHELL, layers('preload', 'renderer')),
  forbid('src/preload/**', NODE, layers('main', 'renderer')),
  forbid('src/renderer/**', NODE, ELECTRON, FABRIC, layers('main', 'preload')),
  forbid('src/renderer/canvas/**', NODE, ELECTRON, layers('main', 'preload')),
);

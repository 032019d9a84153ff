import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import typescript from 'typescript-eslint';

const NODE = { regex: '^(node:|sharp$|better-sqlite3$|onnxruntime-node$)', message: 'This code runs without Node.' };
const ELECTRON = { regex: '^electron$', message: 'Only the shell and the preload script run in Electron.' };
const FABRIC = { regex: '^fabric$', message: 'fabric stays inside the canvas folder.' };
const RAW_IPC = { regex: '^electron$', importNames: ['ipcMain', 'ipcRenderer'], message: 'Calls go through calls.ts.' };
const layers = (...names) => ({
  regex: `^\\.(.*/)?(${names.join('|')})/`,
  message: 'Imports point one way, towards core.',
});
/** Each of the engine's layers imports only those after it. Vision knows no project, and so no store. */
const ENGINE_LAYERS = ['use-cases', 'jobs', 'vision', 'store', 'files', 'synthetic'];
const above = (layer) => [
  ...ENGINE_LAYERS.slice(0, ENGINE_LAYERS.indexOf(layer)),
  ...(layer === 'vision' ? ['store'] : []),
];
const ENGINE_CODE = {
  regex: '/engine/(?!files/(installation|project-layout|write-whole)$)',
  allowTypeImports: true,
  message: 'The engine runs in its own process: its native modules must not load in Electron.',
};
const BELOW_USE_CASES = {
  regex: '/engine/(?!use-cases/)',
  allowTypeImports: true,
  message: 'The command line calls use cases only.',
};
const RAW_WRITES = {
  selector:
    'ImportDeclaration[source.value=/^node:fs/] > ImportSpecifier[imported.name=/^(write|append|copyFile|cp|createWrite|rename|mkdir)/]',
  message: 'Files are written through write-whole.ts, which fails unless they are whole.',
};
const SQL = {
  selector:
    ':matches(Literal[value=/^\\s*(SELECT|INSERT|UPDATE|DELETE|PRAGMA) /], TemplateElement[value.raw=/^\\s*(SELECT|INSERT|UPDATE|DELETE|PRAGMA) /])',
  message: 'All SQL is in the store.',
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
    rules: { 'no-console': 'error', 'no-restricted-syntax': ['error', RAW_WRITES, SQL] },
  },
  { files: ['src/main/engine/store/**'], rules: { 'no-restricted-syntax': ['error', RAW_WRITES] } },
  forbid('src/core/**', NODE, ELECTRON, FABRIC, layers('main', 'preload', 'renderer')),
  forbid('src/main/{index.ts,electron/**}', ENGINE_CODE, RAW_IPC, layers('cli', 'preload', 'renderer')),
  forbid('src/main/electron/calls.ts', ENGINE_CODE, layers('cli', 'preload', 'renderer')),
  ...ENGINE_LAYERS.map((layer) =>
    forbid(`src/main/engine/${layer}/**`, ELECTRON, layers(...above(layer), 'electron', 'cli', 'preload', 'renderer')),
  ),
  forbid('src/main/cli/**', ELECTRON, BELOW_USE_CASES, layers('electron', 'preload', 'renderer')),
  forbid('src/preload/**', NODE, layers('main', 'renderer')),
  forbid('src/renderer/**', NODE, ELECTRON, FABRIC, layers('main', 'preload')),
  forbid('src/renderer/canvas/**', NODE, ELECTRON, layers('main', 'preload')),
);

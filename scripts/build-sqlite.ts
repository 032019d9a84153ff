// Runs better-sqlite3's own install script, which compiles it where it has no binary. Left to itself, node-gyp would
// download Node's headers for that, so npm is told not to run the script, and here it is given the running Node's.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const folder = dirname(createRequire(import.meta.url).resolve('better-sqlite3/package.json'));
// In a process of its own, as a binary for another Node can crash it.
const isBuilt = spawnSync(process.execPath, ['-e', 'new (require("./"))(":memory:")'], { cwd: folder }).status === 0;

if (!isBuilt) {
  const prefix = dirname(dirname(realpathSync(process.execPath)));
  // Node for Windows comes without its headers.
  const headers = existsSync(join(prefix, 'include', 'node', 'node.h')) && { npm_config_nodedir: prefix };
  console.error('Setting up SQLite. Where it must be compiled, that takes a minute or two.');
  execSync('npm run install', { cwd: folder, env: { JOBS: 'max', ...headers, ...process.env }, maxBuffer: 1e8 });
}

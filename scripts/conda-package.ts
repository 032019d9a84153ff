// Fetches single packages from conda-forge, for any platform, through the micromamba on the PATH.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createArguments, mambaVariables } from '../src/main/engine/jobs/python-environment';

export interface CondaPackage {
  /** In conda's words, such as `win-64`. */
  platform: string;
  name: string;
  version: string;
  build: string;
  sha256: string;
}

/** Gives the folder in micromamba's cache that holds the package as it was published. */
export function fetchCondaPackage({ platform, name, version, build, sha256 }: CondaPackage): string {
  const scratch = mkdtempSync(join(tmpdir(), 'internode-conda-'));
  try {
    const prefix = join(scratch, 'prefix');
    const args = [...createArguments(prefix, [`${name}=${version}=${build}`]), '--quiet', '--no-deps'];
    execFileSync('micromamba', [...args, '--platform', platform], {
      stdio: ['ignore', 2, 2],
      env: { ...process.env, ...mambaVariables() },
    });
    // micromamba has checked the download against this record.
    const record = JSON.parse(readFileSync(join(prefix, 'conda-meta', `${name}-${version}-${build}.json`), 'utf8')) as {
      sha256: string;
      extracted_package_dir: string;
    };
    if (record.sha256 !== sha256) throw new Error(`${name} has the checksum ${record.sha256}, not ${sha256}.`);
    return record.extracted_package_dir;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

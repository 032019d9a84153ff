// What a package takes from conda-forge: micromamba and, on Windows, the Visual C++ runtime.
import { cp } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fetchCondaPackage, type CondaPackage } from './conda-package';

const MICROMAMBA = { name: 'micromamba', version: '2.5.0', build: '1' };
/** By Node's names for the platform and the architecture. */
const MICROMAMBA_BUILDS: Partial<Record<string, { platform: string; sha256: string }>> = {
  'linux-x64': { platform: 'linux-64', sha256: '4ae6e5cdff233616c94d4bb69cf77a572d67b0b227073de12c3aa0ff23795ded' },
  'linux-arm64': {
    platform: 'linux-aarch64',
    sha256: 'cbe498d65b4173d68875634985cad1b7f2561d4bee58126d084899d3ba3d9cd8',
  },
  'win32-x64': { platform: 'win-64', sha256: '01a89be3d83786b1258ff388f70e641b036852f7cac0a0f6fd051889f21962ea' },
  'darwin-arm64': { platform: 'osx-arm64', sha256: '1fb6b0c237ac6fa07b3d33baa56c08f51316564cd5cfa536d5ff5ecf114efadb' },
};

/** It must be no older than the compiler that built onnxruntime. */
const VC_RUNTIME: CondaPackage = {
  platform: 'win-64',
  name: 'vc14_runtime',
  version: '14.51.36247',
  build: 'habf1de7_41',
  sha256: '4e4cb599cdc41bf2109d1464c127b5bcbddf548ce3e322e612afb691338b48f8',
};
const VC_DLLS = ['msvcp140.dll', 'vcruntime140.dll', 'vcruntime140_1.dll'];
/** Windows looks for a binary's DLLs beside it, so each of these folders of the app gets its own copies. */
const VC_DLLS_BY_FOLDER = {
  micromamba: VC_DLLS,
  'node_modules/onnxruntime-node/bin/napi-v6/win32/x64': [...VC_DLLS, 'msvcp140_1.dll', 'msvcp140_atomic_wait.dll'],
};

/** Puts it where `BUNDLED_MICROMAMBA` says, in the package's `app` folder. */
export async function addMicromamba(app: string, platform: string, arch: string): Promise<void> {
  const build = MICROMAMBA_BUILDS[`${platform}-${arch}`];
  if (!build) throw new Error(`There is no package for ${platform} on ${arch}.`);
  const source = fetchCondaPackage({ ...MICROMAMBA, ...build });
  const program = platform === 'win32' ? 'Library/bin/micromamba.exe' : 'bin/micromamba';
  await cp(join(source, program), join(app, 'micromamba', basename(program)));
  await cp(join(source, 'info', 'licenses'), join(app, 'micromamba', 'licenses'), { recursive: true });
}

export async function addVcRuntime(app: string): Promise<void> {
  const source = fetchCondaPackage(VC_RUNTIME);
  for (const [folder, dlls] of Object.entries(VC_DLLS_BY_FOLDER)) {
    for (const dll of dlls) await cp(join(source, dll), join(app, folder, dll));
    await cp(join(source, 'info', 'licenses', 'LICENSE.TXT'), join(app, folder, 'LICENSE.vcruntime.txt'));
  }
}

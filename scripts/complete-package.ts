import { join } from 'node:path';
import { Arch, type AfterPackContext } from 'electron-builder';
import { addMicromamba, addVcRuntime } from './bundled-programs';
import { dllFaults } from './windows-dlls';

/** electron-builder's `afterPack` hook, which runs before the package is signed and compressed. */
export async function completePackage(context: AfterPackContext): Promise<void> {
  const { appOutDir, arch, electronPlatformName, packager } = context;
  const app = join(packager.getResourcesDir(appOutDir), 'app');
  await addMicromamba(app, electronPlatformName, Arch[arch]);
  if (electronPlatformName !== 'win32') return;
  await addVcRuntime(app);
  const faults = dllFaults(appOutDir);
  if (faults.length > 0) throw new Error(`The package would not run on a fresh Windows:\n${faults.join('\n')}`);
}

import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dllFaults } from '../../scripts/windows-dlls';
import { scratchFolders } from '../support/scratch';

// onnxruntime's npm package holds its Windows binaries on every platform.
const BINARIES = join(import.meta.dirname, '../../node_modules/onnxruntime-node/bin/napi-v6/win32');
const VC_DLLS = ['msvcp140', 'msvcp140_1', 'msvcp140_atomic_wait', 'vcruntime140', 'vcruntime140_1'];
const scratch = scratchFolders();

/** A package with onnxruntime in `addon`. `add` puts a binary that imports only Windows' own DLLs under any name. */
function windowsPackage() {
  const root = scratch();
  mkdirSync(join(root, 'addon'));
  for (const name of readdirSync(join(BINARIES, 'x64')).filter((each) => each !== 'dxcompiler.dll'))
    copyFileSync(join(BINARIES, 'x64', name), join(root, 'addon', name));
  const add = (...paths) =>
    paths.forEach((path) => copyFileSync(join(BINARIES, 'x64', 'DirectML.dll'), join(root, path)));
  const faults = () => dllFaults(root).map((fault) => fault.replaceAll('\\', '/'));
  return { root, add, faults };
}

test('the Visual C++ runtime counts beside the addon, and not beside the program', () => {
  const { add, faults } = windowsPackage();
  add('node.exe', ...VC_DLLS.map((name) => `${name}.dll`));
  expect(faults()).toEqual(
    expect.arrayContaining(VC_DLLS.map((name) => `addon/onnxruntime.dll will not find ${name}.dll`)),
  );
  add(...VC_DLLS.map((name) => `addon/${name.toUpperCase()}.dll`));
  expect(faults()).toEqual([]);
});

test('delay-loaded imports are checked too', () => {
  const { root, add, faults } = windowsPackage();
  add(...VC_DLLS.map((name) => `addon/${name}.dll`));
  rmSync(join(root, 'addon', 'DirectML.dll'));
  expect(faults()).toEqual([
    'addon/onnxruntime.dll will not find directml.dll',
    'addon/onnxruntime_binding.node will not find node.exe',
  ]);
});

test('a binary for another platform is a fault, and so is a package with none', () => {
  const root = scratch();
  expect(dllFaults(root)).toEqual([expect.stringContaining('holds no Windows binary')]);
  copyFileSync(join(BINARIES, 'arm64', 'onnxruntime_binding.node'), join(root, 'arm.node'));
  writeFileSync(join(root, 'linux.node'), '\x7fELF');
  expect(dllFaults(root)).toEqual(['arm.node is not for Windows on x64', 'linux.node is not for Windows on x64']);
});

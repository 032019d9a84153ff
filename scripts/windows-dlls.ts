// Checks that a Windows package needs no DLL that a fresh Windows lacks.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { readPeImports } from './pe-imports';

const X64 = 0x8664;
/** API sets, which the loader maps to Windows' own DLLs. The Universal C Runtime is among them. */
const API_SET = /^(api|ext)-ms-/;
/** In System32 of every Windows 10 and 11. The Visual C++ runtime is not. */
const WINDOWS_DLLS = new Set([
  ...`advapi32 avrt bcrypt bcryptprimitives cfgmgr32 combase comctl32 comdlg32 credui crypt32 cryptui d2d1 d3d9 d3d11 d3d12
  dbghelp dcomp dhcpcsvc dnsapi dwmapi dwrite dxcore dxgi dxva2 esent fontsub gdi32 hid imm32 iphlpapi kernel32 kernelbase
  mf mfplat mfreadwrite mmdevapi msi msimg32 msvcrt mswsock ncrypt ndfapi netapi32 ntdll ole32 oleacc oleaut32 pdh powrprof
  propsys psapi rpcrt4 secur32 setupapi shcore shell32 shlwapi tbs ucrtbase uiautomationcore urlmon user32 userenv usp10
  uxtheme version wevtapi windowscodecs winhttp wininet winmm wintrust winusb wlanapi ws2_32 wtsapi32 xmllite`
    .split(/\s+/)
    .map((name) => `${name}.dll`),
  'bthprops.cpl',
  'winspool.drv',
]);
/** onnxruntime delay-loads this one from its own folder, through a hook. */
const DELAYED_FROM_OWN_FOLDER = 'directml.dll';

/**
 * One line for each fault among the binaries under `root`. A binary's imports must be beside it: Node loads an addon with
 * LOAD_WITH_ALTERED_SEARCH_PATH, which skips the program's folder. Delay-loaded ones must be beside the program.
 */
export function dllFaults(root: string): string[] {
  const binaries = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(exe|dll|node)$/i.test(entry.name))
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .sort();
  if (binaries.length === 0) return [`${root} holds no Windows binary`];
  const namesIn = (folder: string): string[] =>
    binaries.filter((path) => dirname(path) === folder).map((path) => basename(path).toLowerCase());
  const programFolder = (folder: string): string =>
    folder === '.' || namesIn(folder).some((name) => name.endsWith('.exe')) ? folder : programFolder(dirname(folder));
  const isFound = (dll: string, folder: string): boolean =>
    API_SET.test(dll) || WINDOWS_DLLS.has(dll) || namesIn(folder).includes(dll);

  return binaries.flatMap((path) => {
    const binary = readPeImports(readFileSync(join(root, path)));
    if (binary?.machine !== X64) return [`${path} is not for Windows on x64`];
    const folder = dirname(path);
    return [
      ...binary.imports.filter((dll) => !isFound(dll, folder)),
      ...binary.delayed.filter(
        (dll) => !isFound(dll, dll === DELAYED_FROM_OWN_FOLDER ? folder : programFolder(folder)),
      ),
    ].map((dll) => `${path} will not find ${dll}`);
  });
}

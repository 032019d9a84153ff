// Reads which DLLs a Windows binary imports. The layout is that of Microsoft's "PE Format".
export interface PeImports {
  /** The COFF code of its processor. */
  machine: number;
  /** Loaded with it. */
  imports: string[];
  /** Loaded at their first use. */
  delayed: string[];
}

const PE_SIGNATURE = 0x4550;
const PE32_PLUS = 0x20b;
const SECTION_BYTES = 40;
/** Each table's place among the data directories, the size of its entries, and where an entry holds the DLL's name. */
const IMPORT_TABLE = { directory: 1, entryBytes: 20, nameAt: 12 };
const DELAY_TABLE = { directory: 13, entryBytes: 32, nameAt: 4 };

/** Undefined if it is not a Windows binary. Names are in lower case. */
export function readPeImports(file: Buffer): PeImports | undefined {
  if (file.toString('latin1', 0, 2) !== 'MZ') return undefined;
  const header = file.readUInt32LE(0x3c);
  if (file.readUInt32LE(header) !== PE_SIGNATURE) return undefined;
  const optionalHeader = header + 24;
  const directories = optionalHeader + (file.readUInt16LE(optionalHeader) === PE32_PLUS ? 112 : 96);
  const sections = Array.from({ length: file.readUInt16LE(header + 6) }, (_, index) => {
    const at = optionalHeader + file.readUInt16LE(header + 20) + index * SECTION_BYTES;
    return {
      address: file.readUInt32LE(at + 12),
      bytes: file.readUInt32LE(at + 16),
      offset: file.readUInt32LE(at + 20),
    };
  });

  function offsetOf(address: number): number {
    const section = sections.find((each) => address >= each.address && address < each.address + each.bytes);
    if (!section) throw new Error(`No section holds the address ${address}.`);
    return section.offset + address - section.address;
  }

  function namesIn({ directory, entryBytes, nameAt }: typeof IMPORT_TABLE): string[] {
    const address = file.readUInt32LE(directories + 8 * directory);
    if (address === 0) return [];
    const names = [];
    // An entry of zeros ends the table.
    for (let at = offsetOf(address) + nameAt; file.readUInt32LE(at) !== 0; at += entryBytes) {
      const start = offsetOf(file.readUInt32LE(at));
      names.push(file.toString('latin1', start, file.indexOf(0, start)).toLowerCase());
    }
    return names;
  }

  return { machine: file.readUInt16LE(header + 4), imports: namesIn(IMPORT_TABLE), delayed: namesIn(DELAY_TABLE) };
}

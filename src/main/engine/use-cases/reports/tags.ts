import { extname } from 'node:path';
import QRCode from 'qrcode';
import { Problem } from '#core/problem';
import { t } from '#core/translate';
import { newPage } from '../../files/reports/page';
import { writeWhole } from '../../files/write-whole';
import { plantRows } from '../../store/plants';
import type { Project } from '../../store/project';

/** Three across and seven down fit both A4 and Letter. A tag is oblong, so that it is never taken for the disc. */
const STYLE = `
  @page { margin: 10mm } body { margin: 0; font: 9pt/1.3 system-ui, "Microsoft YaHei", sans-serif; width: 190mm }
  .tag { display: inline-flex; align-items: center; box-sizing: border-box; width: 63mm; height: 36mm; vertical-align: top;
    border: 0.2mm dashed #adb5bd; break-inside: avoid; overflow: hidden; overflow-wrap: anywhere }
  .code, svg { flex: none; width: 33mm; height: 33mm } b { display: block; font-size: 12pt }`;

/** A page of tags to cut out, one for each plant of the plan, with its id as a QR code. */
export async function writeTags({ db }: Project, path: string): Promise<void> {
  if (extname(path).toLowerCase() !== '.html') throw new Problem('tagsFormat', { path });
  const plants = plantRows(db).filter(({ isPlanned }) => isPlanned);
  if (plants.length === 0) throw new Problem('noPlan');
  const { document, element, html } = newPage(t('tagSheet.title'), STYLE);
  for (const { name, variety, place } of plants) {
    const code = element('div', [], 'code');
    // A fixed mask spares trying all eight, which is most of the time.
    code.innerHTML = await QRCode.toString(name, { type: 'svg', margin: 3, maskPattern: 2 });
    const words = [element('b', [name]), ...[variety ?? '', place.join(' · ')].map((line) => element('div', [line]))];
    document.body.append(element('div', [code, element('div', words)], 'tag'));
  }
  await writeWhole(path, html());
}

// Pages to print and cut out: QR tags and scale cards.
import { extname } from 'node:path';
import QRCode from 'qrcode';
import type { Print } from '#core/api/calls';
import { Problem } from '#core/problem';
import { CARD_EDGE, CARD_FACE, cardSvg } from '#core/scale/card';
import { t } from '#core/translate';
import { newPage } from '../../files/reports/page';
import { writeWhole } from '../../files/write-whole';
import { plantRows } from '../../store/plants';
import type { Project } from '../../store/project';

/** Eight tags, or one large card, fit both A4 and Letter. */
const WIDTH_MM = { tag: 76, card: 160 };

/** At full size, with those of the id counted twice. */
const FITTING_LETTERS = 45;

/** Of the small tags, three across and seven down fit. A tag is oblong, so that it is never taken for the disc. */
const STYLE = `
  @page { margin: 8mm 10mm } body { margin: 0; font: 9pt/1.3 system-ui, "Microsoft YaHei", sans-serif; width: 190mm; print-color-adjust: exact }
  .tag, .face { display: inline-flex; align-items: center; box-sizing: border-box; overflow: hidden; overflow-wrap: anywhere }
  .tag, .card { vertical-align: top; outline: 0.2mm dashed #adb5bd; outline-offset: -0.2mm; break-inside: avoid }
  .tag { width: 63mm; height: 36mm } .card { display: inline-block; position: relative } .card > svg { display: block }
  .face { position: absolute } .code, .code svg { flex: none; width: 33mm; height: 33mm } b { display: block; font-size: 12pt }
  .line { width: 100mm; height: 3mm; box-sizing: border-box; border: 0.3mm solid #000; border-top: none }
  .check { margin-bottom: 6mm } .check p { margin: 1mm 0 }`;

type Page = ReturnType<typeof newPage>;
type Element = ReturnType<Page['element']>;

function cardOf({ element }: Page, widthMm: number, content: Element[]): Element {
  const [card, face] = [element('div', [], 'card'), element('div', content, 'face')];
  const { left, top, width, height } = CARD_FACE;
  const places = Object.entries({ left: CARD_EDGE + left, top: CARD_EDGE + top, width, height });
  face.setAttribute('style', places.map(([name, share]) => `${name}: ${share * widthMm}mm`).join('; '));
  card.innerHTML = cardSvg(widthMm);
  card.append(face);
  return card;
}

const printerCheck = ({ element }: Page): Element =>
  element(
    'div',
    [element('div', [], 'line'), element('p', [t('tagSheet.check')]), element('p', [t('tagSheet.use')])],
    'check',
  );

async function writePage(
  path: string,
  print: Print,
  fill: (page: Page) => Element[] | Promise<Element[]>,
): Promise<void> {
  if (extname(path).toLowerCase() !== '.html') throw new Problem('tagsFormat', { path });
  const page = newPage(t(`tagSheet.${print}`), STYLE);
  if (print !== 'tags') page.document.body.append(printerCheck(page));
  for (const each of await fill(page)) page.document.body.append(each);
  await writeWhole(path, page.html());
}

export const writeCard = (path: string): Promise<void> =>
  writePage(path, 'card', (page) => [
    cardOf(page, WIDTH_MM.card, [page.element('b', [t('tagSheet.cardName', { widthMm: WIDTH_MM.card })])]),
  ]);

/** One for each plant of the plan, with its id as a QR code. */
export function writeTags({ db }: Project, path: string, print: 'tags' | 'cardTags'): Promise<void> {
  return writePage(path, print, (page) => {
    const { element } = page;
    const plants = plantRows(db).filter(({ isPlanned }) => isPlanned);
    if (plants.length === 0) throw new Problem('noPlan');
    const tags = plants.map(async ({ name, variety, place }) => {
      const code = element('div', [], 'code');
      // A fixed mask spares trying all eight, which is most of the time.
      code.innerHTML = await QRCode.toString(name, { type: 'svg', margin: 3, maskPattern: 2 });
      const words = [element('b', [name]), ...[variety ?? '', place.join(' · ')].map((line) => element('div', [line]))];
      const text = element('div', words);
      // An id that is cut off would pass for another.
      text.setAttribute(
        'style',
        `zoom: ${Math.min(1, Math.sqrt(FITTING_LETTERS / (2 * name.length + [variety, ...place].join().length)))}`,
      );
      const content = [code, text];
      return print === 'tags' ? element('div', content, 'tag') : cardOf(page, WIDTH_MM.tag, content);
    });
    return Promise.all(tags);
  });
}

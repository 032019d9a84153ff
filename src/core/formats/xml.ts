import { SaxesParser } from 'saxes';
import { Problem } from '../problem';
import { LIMITS, refuseMarksOver, refuseOver } from './limits';

export interface XmlElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: XmlElement[];
  text: string;
}

export function parseXml(text: string): XmlElement {
  if (text.includes('<!ENTITY')) throw new Problem('labelEntities');
  refuseMarksOver(LIMITS.parts, '<', text, 'labelParts');
  refuseMarksOver(LIMITS.values, '=', text, 'labelValues');
  const parser = new SaxesParser();
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [], text: '' }];
  const addText = (more: string): void => {
    const element = open[open.length - 1];
    if (element.children.length === 0) element.text += more;
  };
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: '' };
    open[open.length - 1].children.push(element);
    refuseOver(LIMITS.nesting, open.push(element), 'labelNesting');
  });
  parser.on('closetag', () => void open.pop());
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('error', ({ message }) => {
    throw new Problem('labelSyntax', { line: parser.line, reason: message.replace(/^\d+:\d+: /, '').slice(0, 200) });
  });
  parser.write(text.trimStart()).close();
  return open[0].children[0];
}

export const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((child) => child.name === name);
export const childrenOf = (element: XmlElement, name: string): XmlElement[] =>
  element.children.filter((child) => child.name === name);
export const textIn = (element: XmlElement | undefined, name: string): string | undefined =>
  childOf(element, name)?.text.trim();

export const escaped = (text: string): string => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** One line of elements that hold only text. */
export const fields = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `<${name}>${escaped(String(value))}</${name}>`)
    .join('');

import { parseHTML } from 'linkedom';
import { language } from '#core/translate';

export interface Page {
  document: Document;
  element: (tag: string, children: (Node | string)[], className?: string) => HTMLElement;
  html: () => string;
}

/** An HTML file that needs nothing else. It is built as a DOM, so that users' names can only ever be text. */
export function newPage(title: string, style: string): Page {
  const { document } = parseHTML(
    `<!doctype html><html lang="${language()}"><head><meta charset="utf-8"><style>${style}</style></head><body></body></html>`,
  );
  const element: Page['element'] = (tag, children, className) => {
    const made = document.createElement(tag);
    if (className) made.className = className;
    for (const child of children) made.append(child);
    return made;
  };
  // linkedom writes a title's text as it is.
  document.head.append(element('title', [title.replaceAll('<', '‹')]));
  return { document, element, html: () => `<!doctype html>${document.documentElement.outerHTML}` };
}

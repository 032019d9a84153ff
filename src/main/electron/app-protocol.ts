import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { protocol } from 'electron';
import { APP_ORIGIN, PICTURE_SIZES } from '#core/api/calls';
import { outcomeOf } from '#core/problem';
import type { EngineHost } from './engine-host';

const SCHEME = new URL(APP_ORIGIN).protocol.slice(0, -1);
const PAGE_FOLDER = join(import.meta.dirname, '..', 'renderer');
const TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.woff2': 'font/woff2',
  '.jpeg': 'image/jpeg',
};

/** Mantine writes its theme into style elements, so styles alone may be inline. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Must be called before the app is ready. */
export function declareAppProtocol(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
}

async function fileFor({ pathname }: URL, engine: EngineHost): Promise<string> {
  const [, folder, wanted, photoId] = pathname.split('/');
  const size = PICTURE_SIZES.find((each) => each === wanted);
  // The URL parser has removed every `..`, and nothing is decoded after it.
  return folder === 'pictures' && size ? engine.call('pictureFile', { photoId, size }) : join(PAGE_FOLDER, pathname);
}

/** Serves the page, and the open project's pictures by their photos' ids. */
export function serveAppProtocol(engine: EngineHost): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const outcome = await outcomeOf(async () => {
      const file = await fileFor(new URL(url), engine);
      return new Response(await readFile(file), {
        headers: { 'content-type': TYPES[extname(file)] ?? 'text/plain', 'content-security-policy': POLICY },
      });
    });
    return 'value' in outcome ? outcome.value : Response.json(outcome.problem, { status: 404 });
  });
}

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { Problem } from '../../ledger/problem.ts';

interface Asset {
  readonly bytes: Buffer<ArrayBuffer>;
  readonly version: string;
  /** API Gateway compresses nothing, so the app does. */
  gzipped?: Buffer<ArrayBuffer>;
}

const loaded = new Map<string, Asset>();

/** Reads a file once for the life of the process. Only a name that the folder lists is ever opened. */
function assetIn(folder: URL, name: string): Asset | undefined {
  const key = `${folder} ${name}`;
  if (!loaded.has(key) && /^[\w-]+\.\w+$/.test(name) && readdirSync(folder).includes(name)) {
    const bytes = readFileSync(new URL(name, folder));
    loaded.set(key, { bytes, version: createHash('sha256').update(bytes).digest('hex').slice(0, 16) });
  }
  return loaded.get(key);
}

/** An address that changes with the file, so that no page runs the script of another release. */
export function assetPath(folder: URL, name: string): string {
  const asset = assetIn(folder, name);
  if (!asset) throw new Error(`${name} is not among the built assets in ${folder}.`);
  return `/assets/${name}?v=${asset.version}`;
}

export function assets(folder: URL): Hono {
  return new Hono().get('/assets/:name', ({ req }) => {
    const name = req.param('name');
    const asset = assetIn(folder, name);
    if (!asset) throw new Problem(404, 'route-not-found', 'There is no such file.');
    const headers = new Headers({
      'Cache-Control': req.query('v') === asset.version ? 'public, max-age=31536000, immutable' : 'no-cache',
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      ETag: `W/"${asset.version}"`,
      Vary: 'Accept-Encoding',
      'X-Content-Type-Options': 'nosniff',
    });
    if (req.header('if-none-match')?.includes(asset.version)) return new Response(null, { status: 304, headers });
    if (!/\bgzip\b/.test(req.header('accept-encoding') ?? '')) return new Response(asset.bytes, { headers });
    asset.gzipped ??= gzipSync(asset.bytes);
    headers.set('Content-Encoding', 'gzip');
    return new Response(asset.gzipped, { headers });
  });
}

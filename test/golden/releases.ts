import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';

/** What each release stored and offered. `npm run freeze` adds a folder, and nothing may ever change one. */

export const RELEASES = fileURLToPath(new URL('releases', import.meta.url));

/** The keys of every frozen game. They guard nothing. */
export const FROZEN = { masterKey: 'the-master-key-of-the-frozen-games', passphrase: 'frozen in time' };

export const releases = () =>
  (existsSync(RELEASES) ? readdirSync(RELEASES) : []).map((version) => {
    const path = (file) => join(RELEASES, version, file);
    const read = (file) =>
      JSON.parse(file.endsWith('.gz') ? gunzipSync(readFileSync(path(file))) : readFileSync(path(file)));
    const rulesets = readdirSync(path('.')).flatMap((file) => /^(\w+)\.export\.json$/.exec(file)?.[1] ?? []);
    return { version, path, read, rulesets };
  });

/** Items in DynamoDB's own JSON, where bytes are base64. */
export function mapBytes(items, convert) {
  const attribute = ([name, value]) => [name, value.B === undefined ? value : { B: convert(value.B) }];
  return items.map((item) => Object.fromEntries(Object.entries(item).map(attribute)));
}

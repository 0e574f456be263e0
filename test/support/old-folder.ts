import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Level } from 'level';
import { gameIds } from '../../src/ledger/directory.ts';
import { toAttributes } from '../../src/store/dynamodb/attributes.ts';

/** Data folders as release 1.0.0 kept them, of any length. The one under golden/ is that release's own work. */

const hex = (text) => Buffer.from(text).toString('hex');
const asJson = (attributes) =>
  JSON.stringify(attributes, function base64(key, value) {
    return key === 'B' ? Buffer.from(this.B).toString('base64') : value;
  });

/** Writes the games of a store. `spoil` may change each item, or drop it. */
export async function writeOldFolder(folder, store, keys, spoil = (_, item) => item) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'keys.json'), JSON.stringify(keys, null, 2));
  const level = new Level(join(folder, 'tables'));
  for (const table of ['ledger', 'views', 'ops']) await level.put(`table~${table}`, '{}');
  const put = (table, game, sort, attributes) => ({
    type: 'put',
    key: `item-${table}~000000/${hex(game)}/${sort}/`,
    value: asJson(attributes),
  });
  for await (const game of gameIds(store)) {
    const row = { game: { S: 'games' }, name: { S: game }, value: { S: 'null' }, tag: { S: 'tag' } };
    await level.batch([put('ops', 'games', hex(game), row)]);
    for await (const page of store.ledger.read(game, 0)) {
      const items = page.flatMap((item) => spoil(game, item) ?? []);
      await level.batch(items.map((item) => put('ledger', game, String(1e6 + item.seq), toAttributes(game, item))));
    }
  }
  await level.close();
}

import { concat } from '../../core/proof/bytes.ts';
import { StoreDamage } from '../errors.ts';
import { type Item, splitNodes } from '../items.ts';
import type { LedgerTable } from '../ledger-table.ts';
import type { Connection, Statement } from './connection.ts';
import { asBlobs, bytesOf, type Column, checksum, pagesOf, textOf } from './records.ts';

const COLUMNS = 'entry pin nodes nonce key request note salt sealed secret restored clock'.split(' ');
const SELECT = `CAST(seq AS INTEGER), CAST(crc AS INTEGER), ${asBlobs(COLUMNS)}`;
type Selected = [seq: number, crc: number, ...Column[]];

const INSERT = `INSERT INTO ledger (game, seq, crc, ${COLUMNS}) SELECT ?1, ?2, ?, ${COLUMNS.map(() => '?')}
  WHERE NOT EXISTS (SELECT 1 FROM ledger WHERE game = ?1 AND seq = ?2)`;

const BY_SEQ = { name: 'seq', selected: 'CAST(seq AS INTEGER)', parse: Number };

function insert(game: string, item: Item): Statement {
  const { seq, entry, pin, nodes, nonce, key, request, note, sealed, secret, restored, clock } = item;
  const columns = [entry, pin, concat(...nodes), nonce, key, request, note?.text, note?.salt, sealed, secret];
  const values = [...columns, restored, clock].map((column) => column ?? null);
  return [INSERT, [game, seq, checksum(game, seq, values), ...values]];
}

function itemOf(game: string, [seq, crc, ...columns]: Selected): Item {
  if (crc !== checksum(game, seq, columns)) throw new StoreDamage(`Entry ${seq} is not as it was written.`, seq);
  const [entry, pin, nodes, nonce, key, request, note, salt, sealed, secret, restored, clock] = columns;
  return {
    seq,
    entry: textOf(entry) as string,
    pin: textOf(pin) as string,
    nodes: splitNodes(bytesOf(nodes)),
    nonce: bytesOf(nonce) as Uint8Array,
    key: bytesOf(key),
    request: bytesOf(request),
    note: note ? { salt: textOf(salt) as string, text: textOf(note) as string } : undefined,
    sealed: bytesOf(sealed),
    secret: bytesOf(secret),
    restored: textOf(restored),
    clock: textOf(clock),
  };
}

export function ledgerTable(connection: Connection): LedgerTable {
  return {
    append: async (game, item) => (await connection.write([insert(game, item)]))[0] === 1,

    async *read(game, from, to = Number.MAX_SAFE_INTEGER, { descending = false } = {}) {
      const range = { table: 'ledger', key: BY_SEQ, large: ['entry', 'note', 'sealed'], select: SELECT };
      for await (const page of pagesOf<Selected, number>(connection, { ...range, game, from, to, descending })) {
        yield page.map((selected) => itemOf(game, selected));
      }
    },

    get: (places) =>
      Promise.all(
        places.map(async ({ game, seq }) => {
          const query = `SELECT ${SELECT} FROM ledger WHERE game = ? AND seq = ?`;
          const [selected] = await connection.read<Selected>(query, [game, seq]);
          return selected && itemOf(game, selected);
        }),
      ),
  };
}

import { StoreDamage } from '../errors.ts';
import { type NewRow, newTag, type Row, type RowRange, type RowTable } from '../rows.ts';
import type { Connection, Value } from './connection.ts';
import { asBlobs, bytesOf, type Column, checksum, pagesOf, textOf } from './records.ts';

const SELECT = `CAST(crc AS INTEGER), ${asBlobs(['name', 'value', 'bytes', 'tag'])}`;
type Selected = [crc: number, name: Column, value: Column, bytes: Column, tag: Column];

const BY_NAME = {
  name: 'name',
  selected: 'CAST(name AS BLOB)',
  parse: (name: unknown) => textOf(name as Column) ?? '',
};

function valuesOf(game: string, { name, value, bytes }: NewRow, tag: string): Value[] {
  const columns = [JSON.stringify(value ?? null), bytes ?? null];
  return [game, name, ...columns, tag, checksum(game, name, columns)];
}

export function rowTable(connection: Connection, table: 'views' | 'ops'): RowTable {
  const insert = `INSERT INTO ${table} (game, name, value, bytes, tag, crc) VALUES (?1, ?2, ?3, ?4, ?5, ?6)`;
  const set = 'SET value = ?3, bytes = ?4, tag = ?5, crc = ?6';

  function rowOf<T>(game: string, [crc, key, value, bytes, written]: Selected): Row<T> {
    const [name, tag] = [textOf(key) ?? '', textOf(written) ?? ''];
    if (crc === checksum(game, name, [value, bytes])) {
      return { name, value: JSON.parse(textOf(value) as string), bytes: bytesOf(bytes), tag };
    }
    if (table === 'ops') throw new StoreDamage(`The row ${name} is not as it was written.`);
    // A view that holds nothing is passed over by its readers, and written again.
    return { name, value: null as T, tag };
  }

  return {
    async get<T>(game: string, name: string) {
      const query = `SELECT ${SELECT} FROM ${table} WHERE game = ? AND name = ?`;
      const [selected] = await connection.read<Selected>(query, [game, name]);
      return selected && rowOf<T>(game, selected);
    },

    async *list<T>(game: string, { prefix = '', from = '', to = '\x7f', descending, limit }: RowRange = {}) {
      const range = { game, from: prefix + from, to: prefix + to, descending, limit };
      const shape = { table, key: BY_NAME, large: ['value', 'bytes'], select: SELECT };
      for await (const page of pagesOf<Selected, string>(connection, { ...shape, ...range })) {
        yield page.map((selected) => rowOf<T>(game, selected));
      }
    },

    async put(game, row) {
      await connection.write([[`${insert} ON CONFLICT DO UPDATE ${set}`, valuesOf(game, row, newTag())]]);
    },

    async replace(game, row, old) {
      const tag = newTag();
      const values = valuesOf(game, row, tag);
      const [changed] = await connection.write([
        old === undefined
          ? [`${insert} ON CONFLICT DO NOTHING`, values]
          : [`UPDATE ${table} ${set} WHERE game = ?1 AND name = ?2 AND tag = ?7`, [...values, old]],
      ]);
      return changed === 1 ? { ...row, tag } : undefined;
    },

    async delete(game, name) {
      await connection.write([[`DELETE FROM ${table} WHERE game = ? AND name = ?`, [game, name]]]);
    },
  };
}

import * as z from 'zod';
import { noteSchema } from '../core/proof/entry.ts';
import type { Item } from '../store/items.ts';
import type { NewRow } from '../store/rows.ts';
import { OperatorError } from './operator-error.ts';

/**
 * What a backup says, once it is decrypted: lines of JSON. The first names the format. Then, for each game, comes one
 * line about it and one for each of its entries.
 */
const FORMAT = 'casting-ledger-backup/1';

/** How many items are handled at a time: at most 40 MB, and typically 100 KB. */
const PAGE = 100;

const bytes = z.codec(
  z.base64(),
  z.custom<Uint8Array>((value) => value instanceof Uint8Array),
  { decode: (text) => Buffer.from(text, 'base64'), encode: (value) => Buffer.from(value).toString('base64') },
);

/** Names every part of an item but those that a restore sets, so that a part added to items cannot be forgotten here. */
const itemLine = z.object({
  seq: z.int(),
  entry: z.string(),
  pin: z.string(),
  nodes: z.array(bytes),
  nonce: bytes,
  key: bytes.optional(),
  request: bytes.optional(),
  note: noteSchema.optional(),
  sealed: bytes.optional(),
  clock: z.string().optional(),
} satisfies Record<Exclude<keyof Item, 'secret' | 'restored'>, z.ZodType>);

const gameLine = z.object({
  id: z.string(),
  name: z.string(),
  entries: z.int().min(1),
  secret: bytes,
  rows: z.array(z.object({ name: z.string(), value: z.unknown(), bytes: bytes.optional() })),
  channels: z.array(z.string()),
  backupAt: z.iso.datetime({ precision: 3 }).optional(),
});

export interface SavedGame {
  readonly id: string;
  readonly name: string;
  readonly entries: number;
  /** Not wrapped: only the passphrase guards it. */
  readonly secret: Uint8Array;
  /** Its rows in `ops`. */
  readonly rows: NewRow[];
  /** The Discord channels that are linked to it. */
  readonly channels: string[];
  /** Only if it is older than the backup: the game was itself restored, and has not been played since. */
  readonly backupAt?: string;
  /** Its items in order. They can be read once, and only before the next game is asked for. */
  readonly pages: AsyncIterable<readonly Item[]>;
}

/** A game as a backup gives it back, with the time as of which it is whole. */
export interface BackedUpGame extends SavedGame {
  readonly backupAt: string;
}

export async function* writeGames(games: AsyncIterable<SavedGame>, now: Date): AsyncGenerator<string> {
  const line = (value: object): string => `${JSON.stringify(value)}\n`;
  yield line({ format: FORMAT, createdAt: now.toISOString() });
  for await (const { pages, ...game } of games) {
    yield line(gameLine.encode(game));
    for await (const page of pages) {
      yield page.map((item) => line(itemLine.encode({ ...item, nodes: [...item.nodes] }))).join('');
    }
  }
}

function parse<T>(schema: z.ZodType<T>, line: string | undefined): T {
  try {
    return schema.parse(JSON.parse(String(line)));
  } catch {
    throw new OperatorError('The file opens, but what it holds is not a whole casting-ledger backup.');
  }
}

export async function* readGames(lines: AsyncGenerator<string, undefined>): AsyncGenerator<BackedUpGame> {
  const next = async (): Promise<string | undefined> => (await lines.next()).value;
  try {
    const first = await next();
    const { format } = parse(z.object({ format: z.string().startsWith('casting-ledger-backup/') }), first);
    if (format !== FORMAT) {
      throw new OperatorError(`The backup’s format is ${format}. Restore it with a newer casting-ledger.`);
    }
    const { createdAt } = parse(z.object({ createdAt: z.iso.datetime({ precision: 3 }) }), first);
    for (let line = await next(); line !== undefined; line = await next()) {
      const game = parse(gameLine, line);
      let left = game.entries;
      const pages = async function* (): AsyncGenerator<Item[]> {
        while (left > 0) {
          const page: Item[] = [];
          for (; left > 0 && page.length < PAGE; left--) page.push(parse(itemLine, await next()));
          yield page;
        }
      };
      yield { ...game, backupAt: game.backupAt ?? createdAt, pages: pages() };
      for (; left > 0; left--) await next();
    }
  } finally {
    await lines.return(undefined);
  }
}

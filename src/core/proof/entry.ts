import { sha256 } from '@noble/hashes/sha2.js';
import * as z from 'zod';
import { canonical, concat, toHex, utf8 } from './bytes.ts';

/** The newest edition, which every new entry has as its `v`. `rules/editions.ts` lists how editions differ. */
export const VERSION = 2;
export const EXPORT_FORMAT = 'casting-ledger/1';

export const hex = (bytes: number): z.ZodString => z.string().regex(new RegExp(`^[0-9a-f]{${bytes * 2}}$`));

const typed = z.looseObject({ type: z.string() });
export const drawnDice = z.array(z.tuple([z.int(), z.int()])).describe('[sides, face], in the order drawn.');

/** One accepted command, and one leaf of the tree. The command and events are opaque here. */
export const entrySchema = z.strictObject({
  v: z.int().describe('The edition of the rules that decided it.'),
  seq: z.int().min(0),
  at: z.string(),
  seat: z.int().min(0).describe('Who sent the command. Seat 0 is the server.'),
  via: z.int().optional().describe('The bot that sent it for that seat.'),
  command: typed,
  roll: z
    .union([
      z.strictObject({ n: z.int(), proof: hex(48), dice: drawnDice }),
      z.strictObject({ n: z.int(), secret: z.literal(true) }),
    ])
    .optional(),
  events: z.array(typed),
  note: hex(32).optional().describe('A commitment to the note, whose text is kept beside the entry.'),
  game: hex(16).optional(),
  keys: z.strictObject({ dice: hex(96), log: z.string() }).optional(),
});

export type Entry = z.infer<typeof entrySchema>;
export type Command = Entry['command'];
export type Die = [sides: number, face: number];

export const noteSchema = z.object({ salt: hex(32), text: z.string() });
export type Note = z.infer<typeof noteSchema>;

export interface Export {
  readonly format: string;
  readonly checkpoint: string;
  readonly records: readonly { readonly entry: Entry; readonly note?: Note }[];
}

/** The dice that an entry shows. A secret roll shows none. */
export const diceOf = ({ roll }: Entry): Die[] => (roll && 'dice' in roll ? roll.dice : []);

/** Binds an entry to a value that is kept outside it. */
export function commit(salt: Uint8Array, value: unknown): string {
  return toHex(sha256(concat(utf8('casting-ledger/commit/v1'), salt, utf8(canonical(value)))));
}

/** A game's id comes from its public keys, so nobody else can make a ledger under it. */
export function gameId(diceKey: Uint8Array, logKey: Uint8Array): string {
  return toHex(sha256(concat(utf8('casting-ledger/game/v1'), diceKey, logKey)).subarray(0, 16));
}

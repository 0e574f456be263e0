import * as z from 'zod';
import { isObject } from '../core/game/json-schema.ts';
import { isRuleset } from '../core/game/rules.ts';
import { canonical, sameJson, utf8 } from '../core/proof/bytes.ts';
import { type Checkpoint, readCheckpoint } from '../core/proof/checkpoint.ts';
import { type Entry, EXPORT_FORMAT, entrySchema, type Note, noteSchema, VERSION } from '../core/proof/entry.ts';
import { leafHash } from '../core/proof/tree.ts';
import { type Tampered, tampered, type Unverifiable, unverifiable } from './verdict.ts';

/** Whether data can be judged at all, and whether each entry has the format's form. */

const NEWER = 'Verify it with a newer casting-ledger.';
const fileSchema = z.object({ format: z.string(), checkpoint: z.string(), records: z.array(z.unknown()) });
const formatSchema = z.object({ format: z.string().regex(/^casting-ledger\/[1-9]\d{0,8}$/) });

/** The JSON in a file's bytes, or why there is none. */
export function parseExport(bytes: Uint8Array): { readonly data: unknown } | Unverifiable {
  try {
    return { data: JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)) };
  } catch {
    return unverifiable(
      'unreadable',
      'The file is not JSON in UTF-8. It may be cut off, or saved in another encoding.',
    );
  }
}

export function readExport(data: unknown): { checkpoint: Checkpoint; records: unknown[] } | Unverifiable {
  const format = formatSchema.safeParse(data).data?.format;
  if (format === undefined) return unverifiable('unreadable', 'This is not a casting-ledger export.');
  if (format !== EXPORT_FORMAT) return unverifiable('newer', `The export’s format is ${format}. ${NEWER}`);
  const file = fileSchema.safeParse(data).data;
  const checkpoint = file && readCheckpoint(file.checkpoint);
  if (!file || !checkpoint)
    return unverifiable('unreadable', 'The export lacks its records, or a readable checkpoint.');
  if (file.records.length < checkpoint.size) {
    return unverifiable('incomplete', `The export has ${file.records.length} of its ${checkpoint.size} entries.`);
  }
  return { checkpoint, records: file.records };
}

export interface ReadRecord {
  readonly entry: Entry;
  readonly leaf: Uint8Array;
  readonly note?: Note;
}

/** The entry as its canonical bytes read back, and their leaf. */
function hashed(entry: unknown, note: Note | undefined): ReadRecord | undefined {
  try {
    canonical(note?.text);
    const text = canonical(entry);
    return { entry: JSON.parse(text), leaf: leafHash(utf8(text)), note };
  } catch {
    return undefined;
  }
}

/** An entry that can be hashed but has another form than its version's is tampered: no server writes one. */
export function readRecord(record: unknown, index: number): ReadRecord | Tampered | Unverifiable {
  if (!isObject(record) || !isObject(record.entry)) return unverifiable('unreadable', `Record ${index} has no entry.`);
  const { v } = record.entry;
  if (typeof v === 'number' && Number.isInteger(v) && v > VERSION) {
    return unverifiable('newer', `Entry ${index} is of edition ${v}. ${NEWER}`);
  }
  const note = noteSchema.optional().safeParse(record.note ?? undefined);
  if (!note.success) return unverifiable('unreadable', `The note of record ${index} is not a salt and a text.`);
  const read = hashed(record.entry, note.data);
  if (!read) return unverifiable('unreadable', `Record ${index} holds broken Unicode, or JSON that cannot be hashed.`);

  const { data, error } = entrySchema.safeParse(read.entry);
  // Parsing passes over a key named `__proto__`, so it must also have lost nothing.
  if (!data || data.v < 1 || !sameJson(data, read.entry)) {
    const field = data && data.v < 1 ? 'v' : error?.issues[0]?.path.join('.');
    const detail = field ? `Its “${field}” is not as the format has it.` : 'It has a key that the format does not.';
    return tampered({ check: 'form', seq: index, detail });
  }
  const { type, ruleset } = data.command;
  if (index === 0 && type === 'create-game' && typeof ruleset === 'string' && !isRuleset(ruleset)) {
    return unverifiable('newer', `The game’s ruleset is not one that this version knows. ${NEWER}`);
  }
  return read;
}

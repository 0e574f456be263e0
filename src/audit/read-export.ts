import * as z from 'zod';
import { isRuleset } from '../game/rulebook.ts';
import { canonical, utf8 } from '../proof/bytes.ts';
import { type Checkpoint, readCheckpoint } from '../proof/checkpoint.ts';
import { type Entry, EXPORT_FORMAT, entrySchema, type Note, noteSchema, VERSION } from '../proof/entry.ts';
import { leafHash } from '../proof/tree.ts';
import { type Unverifiable, unverifiable } from './verdict.ts';

/** Whether data can be judged at all. Nothing found here counts as tampering. */

const NEWER = 'Verify it with a newer casting-ledger.';
const fileSchema = z.object({ format: z.string(), checkpoint: z.string(), records: z.array(z.unknown()) });
const recordSchema = z.object({ entry: entrySchema, note: noteSchema.optional() });
const formatSchema = z.object({ format: z.string().regex(/^casting-ledger\/\d{1,9}$/) });
const versionSchema = z.object({ entry: z.object({ v: z.int() }) });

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

export function readRecord(record: unknown, index: number): ReadRecord | Unverifiable {
  const { data, error } = recordSchema.safeParse(record);
  const v = (data ?? versionSchema.safeParse(record).data)?.entry.v ?? VERSION;
  if (v > VERSION) return unverifiable('newer', `Entry ${index} is of version ${v}. ${NEWER}`);
  if (!data || v < 1) {
    const field = error?.issues[0]?.path.join('.') ?? 'entry.v';
    return unverifiable('unreadable', `Record ${index} is not in the form of an entry${field && ` (see ${field})`}.`);
  }
  if (index === 0 && data.entry.command.type === 'create-game' && !isRuleset(data.entry.command.ruleset)) {
    return unverifiable('newer', `The game’s ruleset is not one that this version knows. ${NEWER}`);
  }
  try {
    canonical(data.note?.text);
    // The record as it came, since parsing drops some keys that must be hashed.
    const text = canonical((record as { entry: unknown }).entry);
    return { entry: JSON.parse(text), leaf: leafHash(utf8(text)), note: data.note };
  } catch {
    return unverifiable('unreadable', `Record ${index} holds broken Unicode, or is nested too deeply.`);
  }
}

import { constants } from 'node:buffer';
import { parseExport } from '../audit/read-export.ts';
import { type Unverifiable, unverifiable } from '../audit/verdict.ts';

type Parsed = ReturnType<typeof parseExport>;

const tooLarge = (): Unverifiable =>
  unverifiable('unreadable', 'The file is cut off, or is over 512 MB and not laid out as export writes it.');

function* linesOf(bytes: Buffer): Generator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf('\n', start) + 1 || bytes.length;
    const line = decoder.decode(bytes.subarray(start, end)).trim();
    if (line) yield line;
    start = end;
  }
}

/** Reads the layout of `exportLines`: a first line, a record a line, and a last line. */
export function parseByLines(bytes: Buffer): Parsed {
  try {
    const lines = linesOf(bytes);
    const data = JSON.parse(`${lines.next().value}]}`);
    for (const line of lines) {
      if (line === ']}') return lines.next().done ? { data } : tooLarge();
      data.records.push(JSON.parse(line.replace(/,$/, '')));
    }
    return tooLarge();
  } catch {
    return tooLarge();
  }
}

/** A full game with long notes is more text than one string can hold. */
export const parseExportFile = (bytes: Buffer): Parsed =>
  bytes.length > constants.MAX_STRING_LENGTH ? parseByLines(bytes) : parseExport(bytes);

import { readCheckpoint } from '../core/proof/checkpoint.ts';
import { EXPORT_FORMAT, type Export } from '../core/proof/entry.ts';
import type { GameClient } from './client.ts';
import { ApiError } from './transport.ts';

/**
 * Fetches a whole game, with nothing in it that the public may not see. It keeps the checkpoint of the last page, not
 * of the first: a note that is redacted meanwhile is then missing only together with the entry that redacts it.
 */
export async function exportGame(
  game: Pick<GameClient, 'entries'>,
  onProgress?: (done: number, total: number) => void,
): Promise<Export> {
  const records: Export['records'][number][] = [];
  for (;;) {
    const { checkpoint, next, records: page } = await game.entries({ from: records.length, limit: 1000 });
    if (!Array.isArray(page) || (page.length === 0 && next !== null)) {
      throw new ApiError(200, 'unexpected-answer', 'The server’s page of entries is empty, or is not one.');
    }
    records.push(...page.map(({ entry, note }) => (note ? { entry, note } : { entry })));
    onProgress?.(records.length, readCheckpoint(checkpoint)?.size ?? records.length);
    if (next === null) return { format: EXPORT_FORMAT, checkpoint, records };
  }
}

const asciiJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u007f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/**
 * An export as a file, in pieces: JSON with one record a line, so that it reads and compares well. It is all printable
 * ASCII, since a program that saved “é” as a letter and an accent would change what was hashed.
 */
export function* exportLines({ format, checkpoint, records }: Export): Generator<string> {
  yield `{"format":${asciiJson(format)},"checkpoint":${asciiJson(checkpoint)},"records":[\n`;
  for (const [index, record] of records.entries()) {
    yield `${asciiJson(record)}${index < records.length - 1 ? ',' : ''}\n`;
  }
  yield ']}\n';
}

import { type AuditedGame, auditAndKeep } from '../audit/replay-export.ts';
import { unverifiable, type Verdict } from '../audit/verdict.ts';
import type { Export } from '../core/proof/entry.ts';
import type { Link } from '../core/proof/link.ts';
import { EXIT } from './exit.ts';
import { parseExportFile } from './export-file.ts';
import { readInput } from './paths.ts';
import { problemOf } from './problem.ts';
import { withProgress } from './progress.ts';
import { fetchExport, linkIn } from './remote.ts';
import { verdictLines } from './telling.ts';
import { type Output, print, printJson } from './terminal.ts';

export interface SourceOptions extends Output {
  readonly link?: readonly string[];
}

export interface AuditedSource extends AuditedGame {
  /** Empty unless the verdict is `verified`. */
  readonly records: Export['records'];
  /** The entry that the link leads to. */
  readonly seq?: number;
}

async function obtain(source: string): Promise<{ data: unknown; link?: Link } | Verdict> {
  try {
    if (!/https?:\/\//i.test(source)) return parseExportFile(await readInput(source));
    const link = linkIn(source);
    return { data: await fetchExport(link), link };
  } catch (error) {
    const { code, detail } = problemOf(error);
    if (code === 'crashed') throw error;
    return unverifiable('unreadable', detail);
  }
}

/** Audits a file, offline, or the game behind a link, which must be that link's game and match its pin. */
export async function auditSource(source: string, { link: links = [] }: SourceOptions): Promise<AuditedSource> {
  const found = await obtain(source);
  if ('verdict' in found) return { verdict: found, entries: [], records: [], replay: async () => undefined };
  const { data, link } = found;
  const pinned = link?.pin === undefined ? links : [source, ...links];
  const audited = await withProgress('Verifying', (onProgress) =>
    auditAndKeep(data, { links: pinned, game: link?.game, onProgress }),
  );
  return { ...audited, records: audited.entries.length > 0 ? (data as Export).records : [], seq: link?.seq };
}

const STATUS = { verified: EXIT.ok, tampered: EXIT.no, unverifiable: EXIT.failed };

export function reportVerdict(verdict: Verdict, { json }: Output): void {
  process.exitCode = STATUS[verdict.verdict];
  if (json) printJson(verdict);
  else print(...verdictLines(verdict));
}

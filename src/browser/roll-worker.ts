import './proof/jitless.ts';
import { auditAndKeep } from '../audit/replay-export.ts';
import type { EntriesPage, EntriesQuery } from '../client/client.ts';
import { exportGame } from '../client/export.ts';
import { transport } from '../client/transport.ts';
import { applyEntry } from '../core/game/evolve.ts';
import { BEFORE_CREATION } from '../core/game/state.ts';
import type { Entry } from '../core/proof/entry.ts';
import { entryLink, isPin, readLink } from '../core/proof/link.ts';
import { gamePath } from '../http/pages/paths.ts';
import { type Noted, sequelsOf } from '../http/pages/roll/facts.ts';
import { drawParts } from '../http/pages/roll/parts.tsx';
import { failed, serve } from './proof/messages.ts';

// Audits the game that an address names, and draws its entry. Nothing else that the page says is trusted.
serve<string>(async (address, report) => {
  const { base = '', game, seq, pin } = readLink(address) ?? {};
  if (game === undefined || seq === undefined) return failed('This address names no entry.');
  const { get } = transport({ url: base }, gamePath(game));
  const entries = (query?: EntriesQuery): Promise<EntriesPage> => get('/entries.json', query);
  const file = await exportGame({ entries }, (done, total) => report({ doing: 'Fetching', done, total }));
  const audited = await auditAndKeep(file, {
    game,
    links: pin !== undefined && isPin(pin) ? [entryLink(base, game, seq, pin)] : [],
    onProgress: (done, total) => report({ doing: 'Replaying', done, total }),
  });
  const { verdict } = audited;
  if (verdict.verdict !== 'verified') return { verdict };
  const replay = await audited.replay(seq);
  if (!replay) return failed(`The log that was served ends before entry ${seq}.`);

  const latest = audited.entries.reduce(applyEntry, BEFORE_CREATION);
  const noted = (at: number): Noted => ({
    entry: audited.entries[at] as Entry,
    note: latest.redacted[at] ? undefined : file.records[at]?.note?.text,
  });
  const sequels = sequelsOf(latest, seq).map(noted);
  const sealed = audited.entries[seq]?.command.type === 'secret-roll' && !latest.revealed[seq];
  return { verdict, sealed, parts: drawParts({ game, ...noted(seq), replay, latest, sequels }) };
});

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { audit } from '../audit/audit.ts';
import type { Replay } from '../audit/replay.ts';
import { auditAndKeep } from '../audit/replay-export.ts';
import type { Verdict } from '../audit/verdict.ts';
import { type Client, createClient } from '../client/client.ts';
import { exportGame } from '../client/export.ts';
import { playSample } from '../client/sample.ts';
import { type Die, diceOf, type Entry, type Export } from '../core/proof/entry.ts';
import type { Ruleset } from '../core/rules/contract.ts';
import { RULESETS } from '../core/rulesets/registry.ts';
import { startServer } from '../local/server.ts';
import { readSettings } from '../local/settings.ts';
import { SetupError } from '../local/setup-error.ts';
import { exitOnSignal } from './exit.ts';
import { ASSETS } from './paths.ts';
import { entryLines, stepLines, type Told, verdictLines } from './telling.ts';
import { heading, type Line, type Output, print, printJson } from './terminal.ts';

interface Shown {
  readonly ruleset: string;
  readonly story: readonly Told[];
  readonly replay: Replay;
  readonly verdict: Verdict;
  readonly forgery: { readonly seq: number; readonly from: number; readonly to: number; readonly verdict: Verdict };
}

function chosen(typed: string | undefined): readonly Ruleset[] {
  const found = RULESETS.filter(
    ({ id, sample }) => typed === undefined || [id, sample.rulebook].includes(typed.trim().toLowerCase()),
  );
  if (found.length > 0) return found;
  throw new SetupError(
    `There is no ruleset “${typed}”. Choose from ${RULESETS.map(({ id, sample }) => sample.rulebook ?? id).join(', ')}.`,
  );
}

/** Changes the first die of one entry in a copy, and audits that. */
async function forge(exported: Export, seq: number): Promise<Shown['forgery']> {
  const copy = structuredClone(exported);
  const die = diceOf(copy.records[seq]?.entry as Entry)[0] as Die;
  const [sides, from] = die;
  die[1] = from === sides ? 1 : sides;
  return { seq, from, to: die[1], verdict: await audit(copy) };
}

async function show(operator: Client, ruleset: Ruleset, tell: (...lines: Line[]) => void): Promise<Shown> {
  const failed = (what: string): SetupError => new SetupError(`The ${ruleset.id} demo went wrong: ${what}`);
  tell(heading(`━━ ${ruleset.sample.name} (${ruleset.id}) ━━`), '');
  const story: Told[] = [];
  const { gm, receipts } = await playSample(operator, ruleset, ({ entry, text, note }) => {
    const told = { seq: entry.seq, text, note: note?.text };
    story.push(told);
    tell(...entryLines(told));
  });

  const exported = await exportGame(gm);
  const audited = await auditAndKeep(exported, { game: gm.id, links: receipts.map(({ link }) => link) });
  const { verdict } = audited;
  if (verdict.verdict !== 'verified') throw failed(`its export is ${verdict.verdict}. ${verdict.detail}`);
  const rolls = audited.entries.filter((entry) => diceOf(entry).length > 0);
  const roll = rolls.find(({ command }) => (command.action ?? command.type) === 'cast') ?? rolls[0];
  const replay = roll && (await audited.replay(roll.seq));
  if (replay?.verdict !== 'verified') throw failed('no roll of it replays.');
  tell(
    ...stepLines(replay),
    '',
    heading('The export, checked against the pinned link of each entry'),
    ...verdictLines(verdict),
  );

  const forgery = await forge(exported, replay.seq);
  const { seq, from, to, verdict: caught } = forgery;
  tell('', heading(`A copy with one die of entry ${seq} changed from ${from} to ${to}`), ...verdictLines(caught), '');
  if (caught.verdict !== 'tampered' || caught.seq !== seq) throw failed(`the change to entry ${seq} was not found.`);
  return { ruleset: ruleset.id, story, replay, verdict, forgery };
}

/** Runs on a server of its own, which no setting affects and which leaves nothing behind. */
export async function demo(typed: string | undefined, { json }: Output): Promise<void> {
  const rulesets = chosen(typed);
  exitOnSignal();
  const folder = mkdtempSync(join(tmpdir(), 'casting-ledger-demo-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const server = await startServer(readSettings({ PORT: '0', LEDGER_DATA: folder }), ASSETS);
  try {
    const operator = createClient({ url: server.url, token: server.operatorKey });
    const games: Shown[] = [];
    for (const ruleset of rulesets) games.push(await show(operator, ruleset, json ? () => {} : print));
    if (json) printJson({ games });
    else print('Those dice were real, so each run differs. To play a game of your own, run the serve command.');
  } finally {
    await server.stop();
  }
}

import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { audit } from '../../src/audit/audit.ts';
import { proofBatch } from '../../src/audit/proof-batch.ts';
import { createClient } from '../../src/client/client.ts';
import { exportGame, exportLines } from '../../src/client/export.ts';
import { loadBls } from '../../src/core/proof/bls.ts';
import { fromHex } from '../../src/core/proof/bytes.ts';
import { rollMessage } from '../../src/core/proof/dice.ts';
import { entryLeaf } from '../../src/core/proof/leaf.ts';
import { ms, report, runCli, sideBySide } from './measure.ts';
import { call, cast, play } from './stage.ts';

const exportOf = ({ service }, { id }) =>
  exportGame(createClient({ url: 'http://127.0.0.1', fetch: service.app.request }).game(id));

/** The whole audit, against the part of it that no verifier can do without. */
export async function auditing(stage) {
  const file = await exportOf(stage, await stage.seed(play(10_000)));
  const entries = file.records.map(({ entry }) => entry);
  const genesis = entryLeaf(entries[0]);
  const claims = entries
    .filter(({ roll }) => roll)
    .map(({ seat, roll }) => ({ message: rollMessage(genesis, seat, false, roll.n), proof: fromHex(roll.proof) }));
  const check = (await loadBls()).checker(fromHex(entries[0].keys.dice));

  const proofsAlone = () => {
    const batch = proofBatch(check);
    for (const [index, claim] of claims.entries()) {
      batch.add(index, claim);
      if ((batch.full || index === claims.length - 1) && batch.firstBad() !== undefined) throw new Error('A bad proof');
    }
  };
  const whole = async () => {
    const { verdict, detail } = await audit(file);
    if (verdict !== 'verified') throw new Error(detail);
  };
  const [audited, proofs] = await sideBySide([whole, proofsAlone], 3, 0);
  const detail = `Audit ${ms(audited)}, ${claims.length} proofs ${ms(proofs)}`;
  report('Audit of 10,000 entries, against its batched proof checks', audited / proofs, { atMost: 1.5 }, detail);
}

/** Each figure is taken over whole runs of 32 entries, so that every distance from a snapshot counts alike. */
async function compareLengths(stage, short, long) {
  const past = (game, round) => Math.floor(game.entries / 64) * 32 + (round % 32);
  const operations = {
    'State at a past seq': (app, game, round) => call(app, game, `?at=${past(game, round)}`),
    'Replay of one entry': (app, game, round) => call(app, game, `/entries/${past(game, round * 2)}/replay`),
    'A cast': cast,
  };
  for (const [name, operation] of Object.entries(operations)) {
    const apps = [];
    const prepareApps = async () => {
      for (const { id } of [short, long]) await stage.project(id);
      apps.splice(0, 2, stage.uncached(), stage.uncached());
    };
    const tasks = [short, long].map((game, index) => (round) => operation(apps[index], game, round));
    const [, inShort, inLong] = await sideBySide([prepareApps, ...tasks], 96, 32);
    const detail = `${ms(inLong)} against ${ms(inShort)}`;
    report(`${name}, not cached, at 100,000 entries against 1,000`, inLong / inShort, { atMost: 1.5 }, detail);
  }
}

/** Whether cost grows with a game's history. It plays 111,000 entries first, which takes some minutes. */
export async function history(stage) {
  const [short, medium, long] = [
    await stage.seed(play(1000)),
    await stage.seed(play(10_000)),
    await stage.seed(play(100_000)),
  ];
  // Both start 8 entries after a snapshot.
  while (long.entries++ % 32 !== short.entries % 32) await cast(stage.service.app, long);
  await compareLengths(stage, short, long);

  const fileOf = ({ id }) => join(stage.folder, `${id}.json`);
  for (const game of [medium, long]) {
    await pipeline(exportLines(await exportOf(stage, game)), createWriteStream(fileOf(game)));
  }
  await stage.close();
  const commands = [
    ['Audit', (game) => runCli(['verify', fileOf(game)]), 1000],
    ['Rebuild', (game) => runCli(['rebuild', game.id], { LEDGER_DATA: stage.folder }), 300],
  ];
  for (const [name, run, atMost] of commands) {
    const [small, large] = [await run(medium), await run(long)];
    const detail = `${ms(large.time)} against ${ms(small.time)}`;
    report(`${name}: time at 100,000 entries against 10,000`, large.time / small.time, { atMost: 11 }, detail);
    report(`${name}: peak memory at 100,000 entries`, large.megabytes, { atMost, unit: ' MB' });
  }
}

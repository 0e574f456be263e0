import { expect } from 'vitest';
import { audit } from '../../../src/audit/audit.ts';
import { exportGame } from '../../../src/client/export.ts';
import { rebuild } from '../../../src/jobs/views.ts';
import { collect } from '../../../src/store/pages.ts';

/** What must hold of a game after a run. `calm` is a fresh instance whose store has no faults. */

/** Each command carries its own `ref`, by which its entry is found. A secret roll's is sealed with it. */
function checkCommands({ commands }, records, count) {
  const refs = records.slice(1).map(({ entry, secret }) => (secret ?? entry).command.ref);
  expect(commands.map(({ ref }) => ref)).toEqual(expect.arrayContaining(refs));
  for (const { ref, answers } of commands) {
    const seqs = refs.flatMap((stored, index) => (stored === ref ? index + 1 : []));
    const receipts = answers.filter(({ status }) => status === 201);
    for (const { body, headers, unsure } of receipts) {
      expect(seqs, `${ref} was acknowledged`).toEqual([body.entry.seq]);
      // Only a repeat may be told that it is one: a writer must know its own put when the SDK has sent it twice.
      if (!unsure && answers.length === 1) expect(headers.get('Idempotent-Replayed'), `${ref} was new`).toBeNull();
      if (headers.has('Idempotent-Replayed')) count('repeats answered from the ledger');
    }
    // A seat that lost its token between a 503 and the repeat is not told what became of the command.
    const cutOff = answers.some(({ status, unsure }) => status === 401 && unsure);
    if (receipts.length === 0) expect(seqs.length, `${ref} was refused`).toBeLessThanOrEqual(cutOff ? 1 : 0);
    count(`commands ${receipts.length > 0 ? 'acknowledged' : cutOff ? 'cut off by a reset' : 'refused'}`);
  }
}

async function checkViews(store, id, count) {
  const views = async () => (await collect(store.views.list(id))).map(({ tag: _, ...row }) => row);
  const projected = await views();
  await rebuild(store, id);
  expect(projected).toEqual(await views());
  count('view rows compared', projected.length);
}

export async function checkGame(game, calm, count) {
  const gm = calm.client.game(game.id, game.token);
  const { records } = await gm.entries({ limit: 1000 });
  checkCommands(game, records, count);
  for (const { seq, dice } of game.secrets) expect(dice).toEqual(records[seq].secret.dice);
  for (const { entry } of records) {
    if (['secret-roll', 'void'].includes(entry.command.type)) count(`entries: ${entry.command.type}`);
  }
  await checkViews(calm.services.ledger.store, game.id, count);
  for (const { rest, body } of game.reads) {
    expect(body, rest).toEqual((await calm.request('GET', game.path + rest, game)).body);
  }
  const links = game.commands.flatMap(({ answers }) => answers.flatMap(({ body }) => body.link ?? []));
  const verdict = await audit(await exportGame(gm), { game: game.id, links });
  expect(verdict).toMatchObject({ verdict: 'verified', entries: records.length });
}

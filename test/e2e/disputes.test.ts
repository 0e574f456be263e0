import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { auditAndKeep } from '../../src/audit/replay-export.ts';
import { fromHex } from '../../src/core/proof/bytes.ts';
import { readCheckpoint } from '../../src/core/proof/checkpoint.ts';
import { entryLeaf } from '../../src/core/proof/leaf.ts';
import { verifyConsistency, verifyInclusion } from '../../src/core/proof/tree-proofs.ts';
import { countingStore, newGame, OPERATOR_KEY, startService, testDatabase } from '../support/service.ts';

const database = await testDatabase();
const service = startService(database);
const ROLL = { type: 'roll', dice: '2d6' };
const SECRET = { type: 'secret-roll', dice: '3d20', label: 'Stealth', note: 'Past the guards.' };

async function table(settings) {
  const game = await newGame(service, 'spirit', settings);
  const { token } = await game.gm.send({ type: 'add-seat', name: 'Dicebot', role: 'bot' });
  return { ...game, ana: game.seats.Ana, bo: game.seats.Bo, bot: service.client.game(game.id, token) };
}
const seqOf = async (sent) => (await sent).entry.seq;
const refused = (sent, status, code) => expect(sent).rejects.toMatchObject({ status, code });

describe('a dispute', () => {
  test('shows on its entry and in the game until a GM rules', async () => {
    const { gm, ana, bo, anyone } = await table();
    const entry = await seqOf(ana.send(ROLL));
    const raised = await seqOf(bo.send({ type: 'dispute', entry, note: 'That was her second try.' }));

    expect((await anyone.state()).disputes).toEqual([{ entry, seq: raised, seat: bo.seat }]);
    await refused(bo.send({ type: 'dispute', entry }), 409, 'already-disputed');
    await refused(ana.send({ type: 'rule', entry, verdict: 'stands' }), 403, 'gm-only');
    await expect(gm.send({ type: 'rule', entry: raised, verdict: 'stands' })).rejects.toThrow(`rule on #${entry}`);

    const seq = await seqOf(gm.send({ type: 'rule', entry, verdict: 'stands' }));

    expect((await anyone.state()).disputes).toEqual([]);
    expect(await anyone.entry(entry)).toMatchObject({ disputedBy: [raised], ruling: { seq, verdict: 'stands' } });
    await refused(gm.send({ type: 'rule', entry, verdict: 'corrected' }), 409, 'not-disputed');
  });

  test('can be raised again after a ruling, over any entry that exists', async () => {
    const { gm, bo } = await table();
    const first = await seqOf(bo.send({ type: 'dispute', entry: 0 }));
    await gm.send({ type: 'rule', entry: 0, verdict: 'corrected' });
    const again = await seqOf(bo.send({ type: 'dispute', entry: 0 }));
    const { disputedBy, ruling } = await bo.entry(0);

    expect([disputedBy, ruling]).toEqual([[first, again], undefined]);
    await refused(bo.send({ type: 'dispute', entry: again + 1 }), 409, 'no-such-entry');
  });
});

test('a note is redacted once, by its author or a GM, and the game still verifies', async () => {
  const { gm, ana, bo, ...game } = await table();
  const [own, other] = [
    await seqOf(ana.send({ ...ROLL, note: 'Rude' })),
    await seqOf(ana.send({ ...ROLL, note: 'Ruder' })),
  ];

  await refused(bo.send({ type: 'redact', entry: own }), 403, 'not-your-note');
  const redactedBy = await seqOf(ana.send({ type: 'redact', entry: own }));
  await gm.send({ type: 'redact', entry: other });

  expect(await gm.entry(own)).toMatchObject({ redactedBy });
  await refused(gm.send({ type: 'redact', entry: own }), 409, 'already-redacted');
  await refused(gm.send({ type: 'redact', entry: 1 }), 409, 'no-note');
  await refused(gm.send({ type: 'void', entry: redactedBy }), 409, 'not-voidable');
  expect(JSON.stringify(await game.export())).not.toContain('Rude');
  expect(await audit(await game.export())).toMatchObject({ verdict: 'verified' });
});

test('a called roll is made once, by the seat that was called', async () => {
  const { gm, ana, bo } = await table();
  const { entry, prompts } = await gm.send({ type: 'call', seat: 'Ana', dice: 'd20', label: 'A save' });
  const answer = { type: 'answer', prompt: prompts[0].id, choice: 'roll' };

  expect(prompts).toMatchObject([{ kind: 'call', seat: ana.seat, options: ['pass', 'roll'], default: 'pass' }]);
  await refused(bo.send(answer), 403, 'not-your-prompt');
  const tries = await Promise.allSettled([ana.send(answer), ana.send(answer)]);

  expect(tries.map(({ reason }) => reason?.code).sort()).toEqual(['prompt-closed', undefined]);
  expect(tries.find(({ value }) => value).value.entry.events[1]).toMatchObject({ seat: ana.seat, call: entry.seq });
});

test('a replay lists the seat’s rolls on either side, voided and secret ones too, as an export’s replay does', async () => {
  const { gm, ana, bo, anyone, ...game } = await table();
  const before = await ana.send(ROLL);
  await bo.send(ROLL);
  const hidden = await seqOf(ana.send(SECRET));
  const posted = await seqOf(ana.send(ROLL));
  for (let n = 0; n < 6; n++) await ana.send(ROLL);
  const voidedBy = await seqOf(gm.send({ type: 'void', entry: before.entry.seq }));

  const replay = await anyone.replay(posted);

  expect(replay.neighbours).toMatchObject([
    { seq: before.entry.seq, n: 0, dice: before.entry.roll.dice, voidedBy },
    { seq: hidden, n: 0, secret: true, dice: [] },
    ...[2, 3, 4, 5, 6].map((n) => ({ n, secret: false })),
  ]);
  expect(await (await auditAndKeep(await game.export())).replay(posted)).toEqual(replay);
});

describe('a secret roll', () => {
  test.each([
    { blind: false, throughBot: false },
    { blind: true, throughBot: false },
    { blind: false, throughBot: true },
    { blind: true, throughBot: true },
  ])(
    'with blind $blind, through a bot $throughBot, is seen by GMs and by its roller unless blind',
    async ({ blind, throughBot }) => {
      const { gm, ana, bo, bot, anyone, id } = await table();
      const receipt = await (throughBot ? bot.send({ ...SECRET, blind, as: 'Ana' }) : ana.send({ ...SECRET, blind }));
      const sees = async (viewer) => (await viewer.entry(receipt.entry.seq)).secret !== undefined;
      const viewers = [gm, ana, bo, bot, anyone, service.client.game(id, OPERATOR_KEY)];

      expect(receipt.secret !== undefined).toBe(!blind);
      expect(await Promise.all(viewers.map(sees))).toEqual([true, !blind, false, false, false, false]);
      expect(receipt.entry.roll).toEqual({ n: 0, secret: true });
      expect(receipt.entry.events).toEqual([{ type: 'rolled-secretly', seat: ana.seat }]);
    },
  );

  test('is revealed once, by a GM, with the dice that the GM saw, and its proof is then checked', async () => {
    const { gm, ana, anyone, ...game } = await table();
    const entry = await seqOf(ana.send({ ...SECRET, blind: true }));
    const { secret } = await gm.entry(entry);

    expect(await audit(await game.export())).toMatchObject({ verdict: 'verified', rolls: 0, unrevealed: 1 });
    await refused(ana.send({ type: 'reveal', entry }), 403, 'gm-only');
    await refused(gm.send({ type: 'reveal', entry: 1 }), 409, 'not-secret');
    const revealed = await gm.send({ type: 'reveal', entry });

    expect(revealed.text).toBe(`The secret roll in #${entry} for “Stealth” was ${secret.text}.`);
    expect(await anyone.entry(entry)).toMatchObject({ secret, revealedBy: revealed.entry.seq });
    expect((await anyone.replay(revealed.entry.seq)).verdict).toBe('verified');
    expect(await audit(await game.export())).toMatchObject({ verdict: 'verified', rolls: 1, unrevealed: 0 });
    await refused(gm.send({ type: 'reveal', entry }), 409, 'already-revealed');
    await refused(gm.send({ type: 'redact', entry }), 409, 'already-revealed');
    await refused(gm.send({ type: 'void', entry: revealed.entry.seq }), 409, 'not-voidable');
  });

  test('has its note redacted by a GM alone, and then stays sealed', async () => {
    const { gm, ana } = await table();
    const entry = await seqOf(ana.send(SECRET));

    await refused(ana.send({ type: 'redact', entry }), 403, 'gm-only');
    await gm.send({ type: 'redact', entry });

    expect((await gm.entry(entry)).secret.command).toEqual({ type: 'secret-roll', dice: '3d20', label: 'Stealth' });
    await refused(gm.send({ type: 'reveal', entry }), 409, 'redacted');
  });
});

test('inclusion and consistency proofs verify against signed checkpoints, from one batch of few reads', async () => {
  const { gm, id } = await newGame(service, 'spirit', { players: [] });
  const receipts = [];
  for (let n = 1; n < 75; n++) receipts[n] = await gm.send({ type: 'next-round' });
  const headAt = (seq) => readCheckpoint(receipts[seq].checkpoint);
  const { client, calls, store } = countingStore(database);
  let keys = 0;
  const countKeys = (next) => (args) => {
    for (const { Keys } of Object.values(args.input.RequestItems ?? {})) keys += Keys.length;
    return next(args);
  };
  client.middlewareStack.add(countKeys, { step: 'initialize' });
  const reader = startService(database, { store }).client.game(id);
  await reader.state();
  const proved = async (asking) => {
    [calls.length, keys] = [0, 0];
    const { hashes } = await asking();
    // One query learns whether the game has grown; the rest is the proof.
    expect(calls.filter((call) => call !== 'BatchGetItem')).toEqual(['Query']);
    expect(calls.length).toBeLessThanOrEqual(2);
    expect(keys).toBeLessThanOrEqual(2 * Math.ceil(Math.log2(75)));
    return hashes.map(fromHex);
  };

  for (const [seq, last] of [
    [1, 1],
    [1, 74],
    [31, 32],
    [37, 63],
    [63, 74],
    [64, 70],
    [74, 74],
  ]) {
    const inclusion = await proved(() => reader.inclusionProof(seq, last + 1));
    const consistency = await proved(() => reader.consistencyProof(seq + 1, last + 1));

    expect(verifyInclusion(entryLeaf(receipts[seq].entry), seq, headAt(last), inclusion)).toBe(true);
    expect(verifyConsistency(headAt(seq), headAt(last), consistency)).toBe(true);
  }
  await refused(reader.inclusionProof(75), 422, 'invalid-field');
  await refused(reader.consistencyProof(3, 76), 422, 'invalid-field');
  await refused(reader.consistencyProof(4, 3), 422, 'invalid-field');
});

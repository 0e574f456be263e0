import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { fromHex } from '../../src/core/proof/bytes.ts';
import { commit } from '../../src/core/proof/entry.ts';
import { amend, fight, harm, heal, undo } from '../core/game/fights/fight.ts';
import { operatorOf } from '../support/forge.ts';

/** Ghoul 1 has 5 hit points, and Ghoul 2 has 9. */
const sealed = () => fight('totem', { start: operatorOf });
const ROLL = { type: 'roll', dice: '2d20' };
const UNOPENED = { unopened: true };
const BACKUP = '2025-12-31T03:00:00.000Z';

describe('sealed hit points', () => {
  test('verify when each foe is opened as it falls or leaves, and the verdict counts the rest', async () => {
    const game = sealed();
    for (const body of [harm(['Ghoul 1'], 4), heal(['Ghoul 1'], 1), harm(['Ghoul 1'], 2)]) game.send(body);
    expect(await audit(game.export())).toMatchObject({ verdict: 'verified', sealedFoes: 1 });
    game.send({ type: 'remove-foe', foes: ['Ghoul 2'] });
    expect(await audit(game.export())).toMatchObject({ verdict: 'verified', sealedFoes: 0 });
  });

  test('verify when the log ends between a fall and its opening, or a restore comes between them', async () => {
    const game = sealed();
    game.send(harm(['Ghoul 1'], 5), UNOPENED);
    expect((await audit(game.export())).verdict).toBe('verified');
    game.markRestore();
    game.open([game.sealOf('f_6')]);
    expect((await audit(game.export())).verdict).toBe('verified');
  });

  /** The operator opens Ghoul 1 as having had this many, by rules that are told it was sealed so. */
  function openAs(game, hp) {
    const foe = { ...game.sealOf('f_6'), hp };
    const pretend = (state) => ({ ...state, sealedHp: { f_6: commit(fromHex(foe.salt), hp) } });
    return game.write({ command: { type: 'open-foe', foes: [foe] }, seat: 0 }, { pretend });
  }

  test.each([
    ['gained hit points in mid-fight', 8],
    ['was felled early by a false opening', 3],
  ])('show a foe that %s', async (_, hp) => {
    const game = sealed();
    game.send(harm(['Ghoul 1'], hp), UNOPENED);
    const { seq } = openAs(game, hp);
    expect(await audit(game.export())).toMatchObject({ verdict: 'tampered', seq });
  });

  test('show a commitment that was changed to suit, to anyone with an earlier link', async () => {
    const game = sealed();
    const other = game.fork(6);
    other.send({ type: 'add-foe', name: 'Ghoul', count: 2, defence: 2, hp: [8, 9] });
    other.send(harm(['Ghoul 1'], 8));
    expect(await audit(other.export(), { links: [game.link(6)] })).toMatchObject({ verdict: 'tampered', check: 'pin' });
  });

  test.each([
    ['play went on', [ROLL]],
    ['it was healed', [heal(['Ghoul 1'], 5), harm(['Ghoul 1'], 5)]],
    ['the blow was voided', [undo(7), { type: 'remove-foe', foes: ['Ghoul 1'] }]],
  ])('show an opening that came late, after %s', async (_, between) => {
    const game = sealed();
    for (const body of [harm(['Ghoul 1'], 5), ...between]) game.send(body, UNOPENED);
    const { seq } = game.open([game.sealOf('f_6')]);
    expect(await audit(game.export())).toMatchObject({ verdict: 'tampered', check: 'reveal', seq });
  });

  test('show a foe that left with no opening', async () => {
    const game = sealed();
    game.send({ type: 'remove-foe', foes: ['Ghoul 1', 'Ghoul 2'] }, UNOPENED);
    game.open([game.sealOf('f_6')]);
    const { seq } = game.send(ROLL, UNOPENED);
    expect(await audit(game.export())).toMatchObject({ verdict: 'tampered', check: 'reveal', seq });
  });

  test('cannot be left in the open', async () => {
    const edit = (entries) => Object.assign(entries[6].command, { hp: 5 });
    expect(await audit(sealed().export(edit))).toMatchObject({ verdict: 'tampered', check: 'replay', seq: 6 });
  });
});

describe('an amendment', () => {
  const blow = (target, dice = 'd4') => harm([target], undefined, { dice });
  function amendedGame() {
    const game = sealed();
    const { seq } = game.send(blow('Mira'));
    game.send(amend(seq, blow('Tam')));
    return game;
  }

  test('verifies, and its dice are counted once', async () => {
    expect(await audit(amendedGame().export())).toMatchObject({ verdict: 'verified', rolls: 1 });
  });

  test('with other dice is a forgery, though all else follows from them', async () => {
    const game = amendedGame();
    const loaded = game.fork(7);
    loaded.send(blow('Mira'), { face: (face) => (face % 4) + 1 });
    const forged = loaded.send(amend(7, blow('Tam')));
    const file = game.export((entries) => Object.assign(entries[8], forged));
    expect(await audit(file)).toMatchObject({ verdict: 'tampered', check: 'replay', seq: 8 });
  });

  test.each([
    ['asks for a further die', (entry) => Object.assign(entry.command.command, { dice: '2d4' })],
    ['has a roll of its own', (entry, entries) => Object.assign(entry, { roll: { ...entries[7].roll, n: 1 } })],
    ['leaves the table as it was', (entry) => entry.events.splice(1)],
    ['holds a field that no command has', (entry) => Object.assign(entry.command.command, { aside: 1 })],
  ])('that %s is a forgery', async (_, edit) => {
    const file = amendedGame().export((entries) => edit(entries[8], entries));
    expect(await audit(file)).toMatchObject({ verdict: 'tampered', seq: 8 });
  });
});

describe('a restore', () => {
  /** Entry 7 is a secret roll. Entries 8 to 12 are lost, and the restored game has a mark and a roll in their place. */
  function restored() {
    const lost = sealed();
    lost.send({ type: 'secret-roll', dice: 'd100' });
    for (let n = 0; n < 5; n++) lost.send(ROLL);
    const game = lost.fork(8);
    game.markRestore(BACKUP);
    game.send(ROLL);
    return { lost, game };
  }

  test('deals new dice under the same counters, reveals an older secret roll, and is in the verdict', async () => {
    const { lost, game } = restored();
    const [was, now] = [lost.records[8].entry.roll, game.records[9].entry.roll];
    game.send({ type: 'reveal', entry: 7 });
    game.send({ type: 'reveal', entry: game.send({ type: 'secret-roll', dice: 'd100' }).seq });

    expect([now.n, now.proof === was.proof]).toEqual([was.n, false]);
    const verdict = await audit(game.export(), { links: [lost.link(7), game.link(9)] });
    expect(verdict).toMatchObject({ verdict: 'verified', unrevealed: 0, restores: [{ seq: 8, backupAt: BACKUP }] });
    expect(verdict.detail).toContain('from a backup of 2025-12-31');
  });

  test('does not let the old dice come up again', async () => {
    const { game } = restored();
    const { seq } = game.send(ROLL, { proof: game.prove(1, false, 1, 0) });
    expect(await audit(game.export())).toMatchObject({ verdict: 'tampered', check: 'proof', seq });
  });

  test.each([8, 9, 12])('makes a link to lost entry %i unverifiable', async (seq) => {
    const { lost, game } = restored();
    const verdict = await audit(game.export(), { links: [lost.link(seq)] });
    expect(verdict).toMatchObject({ verdict: 'unverifiable', reason: 'restored' });
    expect(verdict.detail).toMatch(/restored on 2026-01-01.*backup of 2025-12-31/);
  });

  test('is no excuse for a link that fails before it', async () => {
    const { lost } = restored();
    const game = lost.fork(7);
    game.send(ROLL);
    game.markRestore(BACKUP);
    const links = [lost.link(9), lost.link(7)];
    expect(await audit(game.export(), { links })).toMatchObject({ verdict: 'tampered', check: 'pin', seq: 7 });
  });

  test('is marked by seat 0 alone, and the mark is not voided', async () => {
    const { game } = restored();
    expect(() => game.send(undo(8))).toThrow('Only play');
    const file = game.fork(9).export((entries) => Object.assign(entries[8], { seat: 1 }));
    expect(await audit(file)).toMatchObject({ verdict: 'tampered', seq: 8 });
  });
});

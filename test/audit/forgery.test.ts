import { describe, expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { openRoll } from '../../src/core/game/secret.ts';
import { fromHex, toHex } from '../../src/core/proof/bytes.ts';
import { commit } from '../../src/core/proof/entry.ts';
import { operatorOf } from '../support/forge.ts';

/** The forger holds the game's keys, so every export here bears a true signature over what it holds. */

const [GM, ANA, BO, BOT] = [1, 2, 3, 4];
const firebolt = { name: 'Firebolt', school: 'Fire', might: 4, range: 1, area: 0, duration: 0 };
const sheet = {
  source: 'wizardry',
  sourceAbility: 7,
  schools: { Fire: 9 },
  spirit: 24,
  momentum: 9,
  spells: [firebolt],
};
const CAST = { type: 'cast', caster: 'Mira', targets: [{ name: 'Goblin', abjuration: 0 }] };
const ROLL = { type: 'roll', dice: '3d20' };

const honest = operatorOf('spirit', { houseRules: { answerWithinHours: 1 } });
honest.send({ type: 'add-seat', name: 'Dicebot', role: 'bot' });
honest.send({ type: 'add-caster', name: 'Mira', seat: ANA, sheet });
honest.send({ type: 'start-scene', kind: 'encounter' });
const at = (body, options) => honest.send(body, options).seq;
const bound = at({ type: 'bind', caster: 'Mira', spell: 'Firebolt' }, { seat: ANA });
const first = at({ ...ROLL, note: 'I jump the gap.' }, { seat: ANA });
const second = at(ROLL, { seat: ANA });
const secret = at({ type: 'secret-roll', dice: '3d20', label: 'Stealth' }, { seat: BO });
const hurt = at({ type: 'change', casters: ['Mira'], by: { spirit: -3 } });
const called = at({ type: 'call', seat: BO, dice: 'd20', label: 'A save' });
const NEXT = called + 1;
const PASS = { type: 'answer', prompt: `p_${called}`, choice: 'pass' };
const LATE = '2026-01-02T12:00:00.000Z';

/** The honest game and one more entry, sent with `lies` and then put through `edit`. */
function adding(body, lies = {}, edit = () => {}) {
  const game = honest.fork();
  game.send(body, lies);
  return game.export((entries) => edit(entries.at(-1)));
}
const editing = (edit) => honest.export(edit);
const set = (fields) => (entry) => Object.assign(entry, fields);
const renumber = (records) => records.map(({ entry }, seq) => Object.assign(entry, { seq }));
const withMira = (fields) => (state) => ({ ...state, casters: [{ ...state.casters[0], ...fields }] });
const asGm = (seat) => (state) => ({
  ...state,
  seats: state.seats.with(seat - 1, { ...state.seats[seat - 1], role: 'gm' }),
});
const spiritChange = ({ events }) => events.find(({ field }) => field === 'spirit');

const REVEAL = { type: 'reveal', entry: secret };
const truth = honest.sealed.get(secret);
const revealing = (command, proof = fromHex(truth.proof)) =>
  adding(REVEAL, {}, ({ events }) => Object.assign(events[0], openRoll(command, fromHex(truth.salt), proof)));

const FORGERIES = {
  dice: [
    ['a changed face, with the total to match', NEXT, () => adding(ROLL, { face: (face) => (face % 20) + 1 })],
    ['a die added', first, () => editing((entries) => entries[first].roll.dice.push([20, 20]))],
    ['dice with no proof', NEXT, () => adding(ROLL, {}, (entry) => delete entry.roll)],
    [
      'a bad roll burnt on a command without dice',
      NEXT,
      () => adding(PASS, {}, set({ roll: { n: 0, proof: toHex(honest.prove(GM, false, 0)), dice: [] } })),
    ],
  ],
  counter: [
    ['a skipped roll', NEXT, () => adding(ROLL, { seat: BO, n: 1 })],
    ['a reused roll', NEXT, () => adding(ROLL, { seat: ANA, n: 1 })],
    ['a skipped secret roll', NEXT, () => adding({ type: 'secret-roll', dice: 'd6' }, { seat: BO, n: 2 })],
    ['a secret roll that uses up no number', secret, () => editing((entries) => delete entries[secret].roll)],
    ['an open roll on the secret counter', NEXT, () => adding(ROLL, {}, set({ roll: { n: 0, secret: true } }))],
    [
      'a dropped roll, with the rest renumbered',
      first,
      () => editing((_, all) => all.splice(first, 1) && renumber(all)),
    ],
    [
      'two rolls reordered and renumbered',
      first,
      () =>
        editing((entries, all) => {
          entries[second].at = entries[first].at;
          all.splice(first, 2, all[second], all[first]);
          renumber(all);
        }),
    ],
    [
      'a roll made again after its void',
      NEXT + 1,
      () => {
        const game = honest.fork();
        game.send({ type: 'void', entry: second });
        game.send(ROLL, { seat: ANA, n: 1 });
        return game.export();
      },
    ],
  ],
  proof: [
    [
      'two swapped proofs, each with its own dice',
      NEXT,
      () => {
        const game = honest.fork();
        game.send(ROLL, { proof: game.prove(GM, false, 1) });
        game.send(ROLL, { proof: game.prove(GM, false, 0) });
        return game.export();
      },
    ],
    ['another seat’s proof', NEXT, () => adding(ROLL, { proof: honest.prove(BO, false, 0) })],
    ['the seat’s secret proof on an open roll', NEXT, () => adding(ROLL, { proof: honest.prove(GM, true, 0) })],
    [
      'another game’s proof',
      NEXT,
      () => adding(ROLL, { proof: operatorOf('spirit', { seed: 1 }).prove(GM, false, 0) }),
    ],
    ['a proof that is no point', NEXT, () => adding(ROLL, { proof: new Uint8Array(48).fill(255) })],
    ['a reveal of the seat’s next secret roll', NEXT, () => revealing(truth.command, honest.prove(BO, true, 1))],
    [
      'a bad proof before another forgery',
      NEXT,
      () => {
        const game = honest.fork();
        game.send(ROLL, { proof: game.prove(BO, false, 0) });
        game.send(ROLL, { n: 7 });
        return game.export();
      },
    ],
  ],
  replay: [
    ['a wrong total from true dice', NEXT, () => adding(ROLL, {}, ({ events }) => events[0].total++)],
    [
      'a wrong result of a check from true dice',
      bound,
      () =>
        editing((entries) => {
          const check = entries[bound].events.find(({ type }) => type === 'checked');
          check.result = (check.result + 1) % 4;
        }),
    ],
    [
      'a cast that costs no Spirit',
      NEXT,
      () =>
        adding({ ...CAST, result: 2 }, {}, (entry) => {
          entry.events.splice(entry.events.indexOf(spiritChange(entry)), 1);
        }),
    ],
    [
      'free Spirit slipped into a roll',
      NEXT,
      () => adding(ROLL, {}, ({ events }) => events.push({ ...spiritChange(honest.records[hurt].entry), to: 24 })),
    ],
    ['a player acting for another’s caster', NEXT, () => adding(CAST, { seat: BO, pretend: withMira({ seat: BO }) })],
    [
      'a player using a GM’s command',
      NEXT,
      () => adding({ type: 'void', entry: hurt }, { seat: ANA, pretend: asGm(ANA) }),
    ],
    ['a seat that does not exist', NEXT, () => adding(PASS, {}, set({ seat: 9 }))],
    ['a player passed off as a bot', NEXT, () => adding(ROLL, { seat: ANA }, set({ via: BO }))],
    ['a bot acting as the GM', NEXT, () => adding(ROLL, {}, set({ via: BOT }))],
    ['a bot creating the game', 0, () => editing(([entry]) => set({ via: 1 })(entry))],
    ['the clock answering early', NEXT, () => adding(PASS, { seat: 0, now: LATE }, set({ at: honest.state.at }))],
    [
      'the clock answering with another choice than the default',
      NEXT,
      () =>
        adding({ ...PASS, choice: 'roll' }, { seat: BO, now: LATE, proof: honest.prove(0, false, 0) }, (entry) => {
          entry.seat = 0;
          entry.events[0].how = 'deadline';
        }),
    ],
    ['the clock sending a GM’s command', hurt, () => editing((entries) => set({ seat: 0 })(entries[hurt]))],
    [
      'a void that refunds too much',
      NEXT,
      () => adding({ type: 'void', entry: hurt }, {}, (entry) => spiritChange(entry).to++),
    ],
    [
      'a void that refunds nothing',
      NEXT,
      () => adding({ type: 'void', entry: hurt }, {}, ({ events }) => events.splice(1)),
    ],
    [
      'a void that takes an unrelated roll with it',
      NEXT,
      () =>
        adding({ type: 'void', entry: first, cascade: true }, {}, ({ events }) => events[0].dependents.push(second)),
    ],
    [
      'a void that spares what depends on it',
      NEXT,
      () => adding({ type: 'void', entry: 4, cascade: true }, {}, ({ events }) => events[0].dependents.pop()),
    ],
    [
      'a void of a seat',
      NEXT,
      () =>
        adding({ type: 'void', entry: first }, {}, ({ command, events }) =>
          [command, events[0]].map(set({ entry: 1 })),
        ),
    ],
    [
      'a void of entry −1',
      NEXT,
      () => adding({ type: 'void', entry: first }, {}, ({ command }) => set({ entry: -1 })(command)),
    ],
    ['a redaction by another player', NEXT, () => adding({ type: 'redact', entry: first }, {}, set({ seat: BO }))],
    [
      'a reveal of an open roll',
      NEXT,
      () => adding(REVEAL, {}, ({ command, events }) => [command, events[0]].map(set({ entry: first }))),
    ],
    ['an unknown command', NEXT, () => adding(PASS, {}, set({ command: { type: 'constructor' } }))],
    ['an unknown key in a command', first, () => editing((entries) => set({ bonus: 5 })(entries[first].command))],
    ['an unknown key in an event', first, () => editing((entries) => set({ bonus: 5 })(entries[first].events[0]))],
    ['a creation that leaves out its visibility', 0, () => editing(([{ command }]) => delete command.visibility)],
  ],
  reveal: [
    [
      'a reveal with other dice',
      NEXT,
      () => adding(REVEAL, {}, ({ events: [{ dice }] }) => dice.splice(0, 1, [20, (dice[0][1] % 20) + 1])),
    ],
    ['a reveal with another total', NEXT, () => adding(REVEAL, {}, ({ events }) => events[0].total++)],
    ['a reveal of another command, rolled truly', NEXT, () => revealing({ ...truth.command, dice: '3d20+5' })],
    ['a reveal under another label', NEXT, () => revealing({ ...truth.command, label: 'Practice' })],
    [
      'a sealed command that the game would not accept',
      NEXT + 1,
      () => {
        const game = honest.fork();
        game.send({ type: 'secret-roll', dice: 'd6' }, { seal: { label: 'two\nlines' } });
        game.send({ type: 'reveal', entry: NEXT });
        return game.export();
      },
    ],
  ],
  note: [
    ['a changed note', first, () => editing((_, all) => set({ text: 'I stay put.' })(all[first].note))],
    [
      'a note put beside an entry that had none',
      second,
      () => editing((_, all) => set({ note: all[first].note })(all[second])),
    ],
    [
      'an open note on a secret roll',
      secret,
      () => editing((entries) => set({ note: entries[first].note })(entries[secret])),
    ],
  ],
  order: [
    ['a dropped entry', hurt, () => editing((_, all) => all.splice(hurt, 1))],
    ['a dropped creation', 0, () => editing((_, all) => all.shift())],
    ['a repeated entry', second, () => editing((_, all) => all.splice(first, 0, all[first]))],
    ['two entries reordered', first, () => editing((_, all) => all.splice(first, 2, all[second], all[first]))],
  ],
  time: [
    ['time running backwards', NEXT, () => adding(ROLL, { now: '2026-01-01T12:00:00.000Z' })],
    ['a day that does not exist', NEXT, () => adding(ROLL, { now: '2026-02-30T12:00:00.000Z' })],
    ['a time that is not UTC', NEXT, () => adding(ROLL, { now: '2026-02-01T12:00:00+0100' })],
  ],
  keys: [
    [
      'another dice key under the same id',
      0,
      () => editing(([{ keys }]) => set({ dice: operatorOf('spirit', { seed: 1 }).records[0].entry.keys.dice })(keys)),
    ],
    ['no keys', 0, () => editing(([entry]) => delete entry.keys)],
    ['keys named again later', first, () => editing((entries) => set({ keys: entries[0].keys })(entries[first]))],
  ],
  form: [
    ['an unknown key in an entry', first, () => editing((entries) => set({ bonus: 5 })(entries[first]))],
    ['an unknown key in a roll', first, () => editing((entries) => set({ tries: 2 })(entries[first].roll))],
    [
      'a key named __proto__',
      first,
      () => editing((entries) => Object.defineProperty(entries[first], '__proto__', { value: {}, enumerable: true })),
    ],
    [
      'a proof in capitals',
      first,
      () => editing((entries) => set({ proof: entries[first].roll.proof.toUpperCase() })(entries[first].roll)),
    ],
    ...[0, -1, 1.5, '2', null, undefined].map((v) => [
      `version ${JSON.stringify(v)}`,
      first,
      () => editing((entries) => set({ v })(entries[first])),
    ]),
  ],
};

test.each([
  ['a roll', ROLL, {}],
  ['a cast', CAST, { seat: ANA }],
  ['a bot’s roll', { ...ROLL, as: ANA }, { seat: BOT }],
  ['the clock’s answer', PASS, { seat: 0, now: LATE }],
  ['a void', { type: 'void', entry: 4, cascade: true }, {}],
  ['a reveal', REVEAL, {}],
])('the forger’s tools make %s that verifies when they tell no lie', async (_, body, options) => {
  expect(await audit(adding(body, options))).toMatchObject({ verdict: 'verified', entries: NEXT + 1 });
});

describe.each(Object.entries(FORGERIES))('the %s check', (check, forgeries) => {
  test.each(forgeries)('catches %s, at entry %i', async (_, seq, forge) => {
    expect(await audit(forge())).toMatchObject({ verdict: 'tampered', check, seq });
  });
});

test('one false proof among hundreds is named', async () => {
  const game = honest.fork();
  for (let n = 0; n < 300; n++)
    game.send({ type: 'roll', dice: 'd6' }, n === 270 ? { proof: game.prove(BO, false, 0) } : {});

  expect(await audit(game.export())).toMatchObject({ verdict: 'tampered', check: 'proof', seq: NEXT + 270 });
});

test('a newer version on a later entry does not hide a forgery', async () => {
  const game = honest.fork();
  game.send(ROLL, { proof: game.prove(BO, false, 0) });
  game.send(ROLL);

  expect(await audit(game.export((entries) => set({ v: 2 })(entries.at(-1))))).toMatchObject({
    check: 'proof',
    seq: NEXT,
  });
});

describe('history rewritten by the rules', () => {
  const rewritten = honest.fork(first);
  rewritten.send({ type: 'roll', dice: '3d20+5' }, { seat: ANA });
  rewritten.send(ROLL, { seat: ANA });
  const judged = (...seqs) => audit(rewritten.export(), { links: seqs.map(honest.link) });

  test('verifies for someone who saved no link, or only older ones', async () => {
    expect(await judged()).toMatchObject({ verdict: 'verified', pins: 0 });
    expect(await judged(0, bound)).toMatchObject({ verdict: 'verified', pins: 2 });
  });

  test('is tampered for someone who saved a later link, which gives the run of entries to suspect', async () => {
    const verdict = await judged(bound, second);

    expect(verdict).toMatchObject({ verdict: 'tampered', check: 'pin', seq: second });
    expect(verdict.detail).toContain(`entries ${first} to ${second}`);
  });

  test('is tampered even if other links are past its end or unreadable', async () => {
    const links = [honest.link(called), 'not a link', honest.link(first)];

    expect(await audit(rewritten.export(), { links })).toMatchObject({ verdict: 'tampered', check: 'pin', seq: first });
  });

  test('is tampered when the broken link is not the first in a pasted post', async () => {
    const links = [`I bound it (${honest.link(bound)}) and jumped: ${honest.link(first)}.`];

    expect(await audit(rewritten.export(), { links })).toMatchObject({ verdict: 'tampered', check: 'pin', seq: first });
  });

  test('is tampered even if what follows claims a newer version', async () => {
    const file = rewritten.export((entries) => set({ v: 2 })(entries[second]));

    expect(await audit(file, { links: [honest.link(first)] })).toMatchObject({ verdict: 'tampered', check: 'pin' });
  });

  test('is tampered when only a note was changed, with a new commitment', async () => {
    const file = editing((entries, all) => {
      all[first].note.text = 'I stay put.';
      entries[first].note = commit(fromHex(all[first].note.salt), 'I stay put.');
    });

    expect(await audit(file, { links: [honest.link(first)] })).toMatchObject({
      verdict: 'tampered',
      check: 'pin',
      seq: first,
    });
  });
});

describe('someone without the keys', () => {
  const file = honest.export();
  const stranger = operatorOf('spirit', { seed: 1 });

  test('cannot change even a time', async () => {
    const { records } = editing((entries) => set({ at: entries[first].at })(entries[second]));

    expect(await audit({ ...file, records })).toMatchObject({ verdict: 'tampered', check: 'checkpoint' });
  });

  test('cannot append an entry, or sign in the game’s name', async () => {
    const checkpoint = stranger.export().checkpoint.replaceAll(stranger.id, honest.id);

    expect(await audit({ ...file, records: adding(PASS).records })).toMatchObject({ check: 'checkpoint', seq: NEXT });
    expect(await audit({ ...file, checkpoint })).toMatchObject({ verdict: 'tampered', check: 'checkpoint' });
  });

  test('cannot serve a game of their own in its place', async () => {
    expect(await audit(stranger.export(), { game: honest.id })).toMatchObject({ verdict: 'tampered', check: 'keys' });
  });
});

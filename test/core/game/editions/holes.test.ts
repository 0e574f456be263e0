import { describe, expect, test } from 'vitest';
import { gamesWithHoles } from '../../../golden/edition-1.ts';
import { tableAfter } from '../../../support/table.ts';

/** Each hole in the rules of edition 1, tried again. Ana (seat 2) plays Mira, or Odile; Bo (seat 3) plays Wren. */

const FROZEN = gamesWithHoles();
const entriesOf = (name) => FROZEN[name].exported.records.map(({ entry }) => entry);

/** The entries that only set the table, in each ruleset's frozen games. */
const SETTING_UP = { spirit: 6, totem: 5, defiant: 5 };

const STARTS = {
  'a new game'(entries, size) {
    const game = tableAfter([]);
    for (const entry of entries.slice(0, size)) game.decide(entry);
    return game;
  },
  'a game of edition 1 that has yet to use it': (entries, size) => tableAfter(entries.slice(0, size)),
  'the game that used it, with that play voided'(entries, size) {
    const game = tableAfter(entries);
    for (const { seq, command } of entries.slice(size).reverse()) {
      if (!game.state.voided[seq] && !['void', 'add-seat'].includes(command.type)) game.send(undo(seq));
    }
    return game;
  },
};

const [ana, bo] = [{ seat: 2 }, { seat: 3 }];
const rolling = (sender, ...dice) => ({ ...sender, dice });
const [BOTCH, SACRIFICE, SUCCESS, TRIUMPH] = [0, 1, 2, 3];
const NEXT_ROUND = { type: 'next-round', settle: true };
const ENCOUNTER = { type: 'start-scene', kind: 'encounter' };
const DRAGON = { name: 'Dragon', abjuration: 0 };

const undo = (entry) => ({ type: 'void', entry });
const rules = (houseRules) => ({ type: 'set-house-rules', houseRules });
const opened = ({ events }, kind) => events.find(({ prompt }) => prompt?.kind === kind).prompt;
const reply = (sent, kind, choice, more) => ({ type: 'answer', prompt: opened(sent, kind).id, choice, ...more });
const types = ({ events }) => events.map(({ type }) => type);

const bind = (spell, result, caster = 'Mira') => ({ type: 'bind', caster, spell, result });
const evoke = (target, more) => ({ type: 'cast', caster: 'Mira', targets: [target], ...more });
const HEX = { type: 'cast', caster: 'Hexer', targets: ['Mira'], result: SUCCESS };
const TRANSFER = { type: 'recover', caster: 'Mira', by: 'transfer' };
const hurt = (body, cause) => ({ type: 'change', casters: ['Mira'], by: { body: -body }, cause });

const moth = (caster = 'Odile', dice = 1) => ({ type: 'cast', caster, totem: 'Moth', dice, targets: ['Rat'] });
const PROPOSE = { type: 'propose-fact', caster: 'Odile', totem: 'Updraft', fact: 'Never stays putt' };
function vote(game, seat, choice) {
  const { id } = game.prompts().find((prompt) => prompt.kind === 'vote' && prompt.seat === seat);
  return game.send({ type: 'answer', prompt: id, choice }, { seat });
}

const LASH = { type: 'cast', caster: 'Mira', spell: 'Lash', potential: 2 };

const CLOSED = {
  'spirit: twenty casts in a round'(game) {
    game.send(bind('Bolt', TRIUMPH));
    game.send(evoke('Hexer'), rolling(ana, 3, 3));
    expect(game.refusal(evoke('Hexer'), ana)).toMatchObject({ kind: 'rules', code: 'turn-over' });
    expect(game.refusal(bind('Frost'), ana).code).toBe('turn-over');
    game.send(NEXT_ROUND);
    expect(types(game.send(evoke('Hexer'), rolling(ana, 3, 3)))).toContain('cast');
  },

  'spirit: a cast after a botched bind'(game) {
    game.send(bind('Bolt', SUCCESS));
    game.send(NEXT_ROUND);
    game.send(bind('Frost', BOTCH));
    expect(game.refusal(evoke('Hexer', { spell: 'Frost' }), ana).message).toBe('Mira has Bolt bound, not Frost.');
    expect(game.send(evoke('Hexer', { spell: 'Bolt' }), rolling(ana, 3, 3)).text).toContain('evokes Bolt');
  },

  'spirit: an Abjuration that the player chose'(game) {
    game.send(bind('Bolt', SUCCESS));
    const asked = game.send(evoke(DRAGON), ana);
    expect([opened(asked, 'approve').seat, game.sheet('Mira').spirit]).toEqual([1, 60]);
    expect(game.refusal(reply(asked, 'approve', 'yes'), ana).code).toBe('not-your-prompt');
    game.send(reply(asked, 'approve', 'yes'), { dice: [3, 3] });
    expect(game.sheet('Mira').spirit).toBe(55);
  },

  'spirit: a botched spell under another name'(game) {
    game.send(bind('Bolt', BOTCH));
    game.send(NEXT_ROUND);
    expect(game.refusal(bind('Dart'), ana).code).toBe('spell-locked');
    expect(game.send(bind('Frost'), rolling(ana, 6, 6)).text).toContain('Mira binds Frost');
  },

  'spirit: a transfer rolled again'(game) {
    game.send(reply(game.send(TRANSFER, rolling(ana, 1, 1)), 'transfer', 'none'), ana);
    expect(game.refusal(TRANSFER, ana).code).toBe('turn-over');
    game.send(NEXT_ROUND);
    expect(opened(game.send(TRANSFER, rolling(ana, 6, 6)), 'transfer').data.total).toBe(15);
  },

  'spirit: a cast before abjuring'(game) {
    game.send(bind('Bolt', SUCCESS));
    game.send(bind('Bolt', SUCCESS, 'Hexer'));
    const hexed = game.send(HEX);
    expect(game.refusal(evoke('Hexer'), ana).code).toBe('choice-owed');
    game.send(reply(hexed, 'abjure', 'decline'), ana);
    expect(types(game.send(evoke('Hexer'), rolling(ana, 3, 3)))).toContain('cast');
  },

  'spirit: a second halving'(game) {
    game.send(rules({ actionsPerRound: 2 }));
    game.send(bind('Bolt', SUCCESS, 'Hexer'));
    for (const _ of [1, 2]) {
      const rolled = game.send(reply(game.send(HEX), 'abjure', 'roll', { result: SACRIFICE }));
      game.send(reply(rolled, 'abjuration-sacrifice', 'halve'), ana);
    }
    for (const _ of [1, 2]) {
      expect(game.refusal(bind('Bolt'), ana).code).toBe('casting-lost');
      game.send(NEXT_ROUND);
    }
    expect(game.send(bind('Bolt'), rolling(ana, 6, 6)).text).toContain('Mira binds');
  },

  'spirit: a cast at 0 Body'(game) {
    game.send(hurt(10));
    expect(game.sheet('Mira').status).toBe('incapacitated');
    expect(game.refusal(bind('Bolt'), ana).code).toBe('not-active');
  },

  /** An old game keeps the values of its house rules. */
  'spirit: Momentum that never comes back'(game) {
    const before = game.sheet('Mira').momentum;
    game.send(bind('Bolt', SUCCESS));
    game.send(NEXT_ROUND);
    expect(game.sheet('Mira').momentum).toBe(game.entries[0].v === 1 ? before - 1 : before);
  },

  'spirit: a void that takes back the round'(game) {
    game.send(bind('Bolt', SUCCESS, 'Hexer'));
    const { seq } = game.send(HEX);
    game.send(NEXT_ROUND);
    game.send(bind('Bolt', TRIUMPH));
    expect(game.send(undo(seq)).events[0].dependents).toEqual([]);
    expect([game.state.scene.round, game.sheet('Hexer').spirit]).toEqual([2, 60]);
    expect(game.sheet('Mira').binding.result).toBe(TRIUMPH);
  },

  'spirit: damage that outlives its cause'(game) {
    game.send(bind('Bolt', SUCCESS, 'Hexer'));
    const { seq } = game.send(HEX);
    const damage = game.send(hurt(4, seq));
    expect(game.refusal(undo(seq))).toMatchObject({ code: 'has-dependents', extra: { dependents: [damage.seq] } });
    game.send({ ...undo(seq), cascade: true });
    expect(game.sheet('Mira').body).toBe(10);
    expect(game.refusal(hurt(1, seq)).code).toBe('cause-voided');
  },

  'spirit: a request sent twice'(game) {
    game.send({ type: 'start-scene', kind: 'adventure' });
    const asked = game.send({ type: 'rest', length: 'night' }, ana);
    expect(game.refusal({ type: 'rest', length: 'night', note: 'Please?' }, ana).code).toBe('already-requested');
    const { events } = game.send(reply(asked, 'approve', 'no'));
    expect(events).toContainEqual({ type: 'declined', seat: 2, entry: asked.seq, request: 'rest' });
    expect(types(game.send({ type: 'rest', length: 'night' }, ana))).toContain('requested');
  },

  'spirit: names that mislead'(game) {
    for (const name of ['3', 'Аna', 'the server']) {
      expect(game.refusal({ type: 'add-seat', name }).kind, name).toBe('rules');
    }
    for (const name of ['Mirа', 'c_3']) expect(game.refusal({ type: 'add-caster', name }).code).toBe('misleading-name');
  },

  'totem: a cast of another seat’s totem'(game) {
    const asked = game.send(moth('Wren'), bo);
    expect(opened(asked, 'lend')).toMatchObject({ seat: 2, options: ['no', 'yes'] });
    expect(game.refusal(reply(asked, 'lend', 'yes'), bo).code).toBe('not-your-prompt');
    game.send(reply(asked, 'lend', 'yes'), rolling(ana, 4));
    expect([game.sheet('Wren').exhausted, game.sheet('Odile').exhausted]).toEqual([1, 0]);
  },

  'totem: a losing vote put again'(game) {
    const proposed = game.send(PROPOSE, ana);
    vote(game, 3, 'no');
    game.send({ type: 'withdraw', prompt: opened(proposed, 'vote').id }, ana);
    expect(game.refusal(PROPOSE, ana).code).toBe('vote-lost');
  },

  'totem: a mended Fact that loses its approval'(game) {
    game.send(PROPOSE, ana);
    for (const seat of [1, 3]) vote(game, seat, 'yes');
    const { text } = game.send({ type: 'adjust', caster: 'Odile', set: { facts: ['Never stays put'] } });
    expect(text).toContain('now holds for “Never stays put”');
    expect(types(game.send({ ...moth(), totem: 'Updraft' }, rolling(ana, 1)))).toContain('cast');
  },

  'totem: a cast under a Condition'(game) {
    // A pair, then mishap 3, a Condition, for 2 rounds.
    const cast = game.send(moth('Odile', 2), rolling(ana, 1, 1, 3, 2));
    game.send(reply(cast, 'describe', 'describe', { text: 'Paralysed', stopsCasting: true }));
    for (const _ of [1, 2]) {
      expect(game.refusal(moth(), ana).code).toBe('stopped-by-condition');
      game.send(NEXT_ROUND);
    }
    expect(types(game.send(moth(), rolling(ana, 1)))).toContain('cast');
  },

  'totem: a rest in mid-fight'(game) {
    const asked = game.send({ type: 'rest', length: 'day' }, ana);
    game.send(ENCOUNTER);
    game.send(rules({ selfService: ['rest'] }));
    expect(game.refusal({ type: 'rest', length: 'day' }, ana).code).toBe('in-encounter');
    expect(game.refusal(reply(asked, 'approve', 'yes')).code).toBe('in-encounter');
  },

  'totem: bonds declared away'(game) {
    const hand = (freeHand) => ({ type: 'declare', caster: 'Odile', set: { freeHand } });
    game.send(hand(false));
    game.send(hand(false), ana);
    const asked = game.send(hand(true), ana);
    expect(game.refusal(moth(), ana).code).toBe('no-free-hand');
    game.send(reply(asked, 'approve', 'yes'));
    for (const free of [false, true]) game.send(hand(free), ana);
    expect(types(game.send(moth(), rolling(ana, 1)))).toContain('cast');
  },

  'defiant: a cast after the turn has ended'(game) {
    game.send({ type: 'end-turn', caster: 'Mira' }, ana);
    for (const body of [LASH, { type: 'invoke', caster: 'Mira' }])
      expect(game.refusal(body, ana).code).toBe('turn-over');
    game.send(NEXT_ROUND);
    expect(types(game.send(LASH, ana))).toContain('cast');
  },

  'defiant: a cast at the limit of wounds'(game) {
    expect(game.send(rules({ woundLimit: 3 })).events).toContainEqual({
      type: 'flagged',
      caster: 'c_3',
      flag: 'wound-limit',
    });
    expect(game.refusal(LASH, ana).message).toContain('limit of wounds');
    game.send({ type: 'recover', caster: 'Mira', wounds: 1 });
    expect(types(game.send(LASH, ana))).toContain('cast');
  },

  'defiant: a rest in mid-fight'(game) {
    game.send(rules({ restHeals: 3, selfService: ['rest'] }));
    for (const seat of [1, 2]) expect(game.refusal({ type: 'rest' }, { seat }).code).toBe('in-encounter');
  },

  'defiant: a gag declared away'(game) {
    game.send({ type: 'adjust', caster: 'Mira', set: { canSpeak: false } });
    const asked = game.send({ type: 'declare', caster: 'Mira', set: { canSpeak: true, focus: true } }, ana);
    expect(game.refusal(LASH, ana).code).toBe('cannot-speak');
    game.send(reply(asked, 'approve', 'yes'));
    expect(types(game.send(LASH, ana))).toContain('cast');
  },
};

describe.each(Object.keys(FROZEN))('%s', (name) => {
  test.each(Object.keys(STARTS))('is closed in %s', (start) => {
    CLOSED[name](STARTS[start](entriesOf(name), SETTING_UP[FROZEN[name].state.ruleset]));
  });
});

describe('where edition 1 left off', () => {
  const after = (name, size) => tableAfter(entriesOf(name).slice(0, size));

  test('a caster who has cast twenty times gets one cast more in that round, and no other', () => {
    const game = after('spirit: twenty casts in a round');
    game.send(evoke('Hexer'), rolling(ana, 3, 3));
    expect(game.refusal(evoke('Hexer'), ana).code).toBe('turn-over');
  });

  test('an open abjure is not owed, and can be answered', () => {
    const game = after('spirit: a cast before abjuring');
    game.send(evoke('Hexer'), rolling(ana, 3, 3));
    expect(types(game.send({ type: 'answer', prompt: 'p_8', choice: 'roll' }, rolling(ana, 6, 6)))).toContain('struck');
  });

  test('a caster at 0 Body casts no more', () => {
    expect(after('spirit: a cast at 0 Body').refusal(evoke('Hexer'), ana).code).toBe('not-active');
  });

  test('the twin of a spell that was botched then is not bound again', () => {
    expect(after('spirit: a botched spell under another name').refusal(bind('Dart'), ana).code).toBe('spell-locked');
  });

  test('a request that is open is not sent again', () => {
    const game = after('spirit: a request sent twice');
    expect(game.refusal({ type: 'rest', length: 'night' }, ana).code).toBe('already-requested');
  });

  test('a void leaves the round that settled its prompt, and the damage that was dealt for it', () => {
    const [round, damage] = ['a void that takes back the round', 'damage that outlives its cause'].map((name) => {
      const game = after(`spirit: ${name}`, 9);
      game.send(undo(7));
      return game;
    });
    expect([round.state.scene.round, damage.sheet('Mira').body]).toEqual([2, 6]);
  });

  test('a no that was given then makes a withdrawal now a rejection', () => {
    const game = after('totem: a losing vote put again', 7);
    game.send({ type: 'withdraw', prompt: 'p_5' }, ana);
    expect(game.refusal(PROPOSE, ana).code).toBe('vote-lost');
  });

  test('a gag that was put on then takes the GM’s yes to come off', () => {
    const game = after('defiant: a gag declared away', 6);
    expect(types(game.send({ type: 'declare', caster: 'Mira', set: { canSpeak: true } }, ana))).toContain('requested');
  });

  test('a turn that has ended, and a limit that is reached, stop a cast', () => {
    expect(after('defiant: a cast after the turn has ended').refusal(LASH, ana).code).toBe('turn-over');
    expect(after('defiant: a cast at the limit of wounds').refusal(LASH, ana).message).toContain('limit of wounds');
  });

  test.each([
    [{ type: 'remove-seat', seat: '2' }, 'ambiguous-name'],
    [{ type: 'retire-caster', caster: 'c_3' }, 'ambiguous-name'],
  ])('%j could mean either of two, and picks neither', (body, code) => {
    expect(after('spirit: names that mislead').refusal(body).code).toBe(code);
  });
});

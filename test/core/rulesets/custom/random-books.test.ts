import { expect, test } from 'vitest';
import { audit } from '../../../../src/audit/audit.ts';
import { decide } from '../../../../src/core/game/decide.ts';
import { fraction, fractionText } from '../../../../src/core/rules/fraction.ts';
import { attempt, Refusal } from '../../../../src/core/rules/refusal.ts';
import { prepare } from '../../../../src/input/prepare.ts';
import { checkRulebook } from '../../../../src/input/rulebook/read.ts';
import { operatorOf } from '../../../support/forge.ts';
import { seeded } from '../../../support/random-game.ts';
import { START } from '../../../support/table.ts';
import { does, gameWith, oddsByName } from './books.ts';
import { randomBook } from './random-book.ts';

const SEEDS = Number(process.env.LEDGER_BOOK_SEEDS ?? 32);
const SHEET = { spells: [{ name: 'Thorn' }, { name: 'Briar' }] };
const USE = does('valueOf', { spell: 'Thorn' }, ['Mira']);

/** Plays a command with every way that its dice can fall. Undefined if there are more ways than `most`. */
function everyWay(state, body, most) {
  const { command } = prepare(state, 1, body);
  const ways = [];
  for (let faces = []; ways.length < most; ) {
    const sizes = [];
    const dice = (sides) => {
      faces[sizes.length] ??= 1;
      return faces[sizes.push(sides) - 1];
    };
    ways.push({
      events: decide(state, command, { seat: 1, now: START, dice }),
      oneIn: sizes.reduce((a, b) => a * BigInt(b), 1n),
    });
    const last = sizes.findLastIndex((sides, index) => faces[index] < sides);
    if (last < 0) return ways;
    faces = [...faces.slice(0, last), faces[last] + 1];
  }
  return undefined;
}

function oddsOfWays(ways, book) {
  const steps = book.actions.valueOf.steps.flatMap((step) => step.steps ?? step);
  const told = ways.map(({ events }) => events.filter(({ type }) => type === 'step-rolled' || type === 'step-shown'));
  const names = new Set(told.flat().map(({ name }) => name));
  return Object.fromEntries(
    [...names].map((name) => {
      const chances = {};
      for (const [index, { oneIn }] of ways.entries()) {
        const event = told[index].find((one) => one.name === name && (one.pass ?? 1) === 1);
        const value = event?.total ?? event?.value ?? (steps.some(({ outcome }) => outcome === name) ? 'none' : 0);
        const { n, d } = chances[value] ?? fraction(0);
        chances[value] = fraction(n * oneIn + d, d * oneIn);
      }
      return [
        name,
        Object.fromEntries(Object.entries(chances).map(([value, chance]) => [value, fractionText(chance)])),
      ];
    }),
  );
}

test('the odds of a random action are those of every way that its dice can fall', () => {
  let compared = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const book = randomBook(seeded(seed));
    const game = gameWith(book, SHEET);
    const odds = attempt(() => game.odds(USE));
    if (odds.code === 'not-enough') continue;
    const ways = everyWay(game.state, USE, 1500);
    if (!ways) continue;
    if (ways.length === 1) expect(odds.code, `seed ${seed}`).toBe('no-dice');
    else expect(odds instanceof Refusal ? odds : oddsByName(odds), `seed ${seed}`).toEqual(oddsOfWays(ways, book));
    compared += Number(ways.length > 1);
  }
  expect(compared).toBeGreaterThan(SEEDS / 2);
}, 600_000);

test('a game that goes from one random book to another, with voids and amendments, verifies', async () => {
  const accepted = new Set();
  for (let seed = 0; seed < SEEDS / 8; seed++) {
    const random = seeded(seed);
    const game = operatorOf('custom', { seed, rulebook: randomBook(random) });
    game.send({ type: 'add-caster', name: 'Mira', seat: 'Ana', sheet: SHEET });
    const recent = () => game.state.seq - random.int(0, 4);
    const makers = [
      ...Array(4).fill(() => USE),
      () => ({ type: 'next-round', settle: true }),
      () => ({ type: 'harm', targets: ['Mira'], amount: 2 }),
      () => ({ type: 'change', casters: ['Mira'], by: { a: random.int(-1, 1) } }),
      () => ({ type: 'set-rulebook', rulebook: random.chance(0.3) ? 'mana' : randomBook(random) }),
      () => ({ type: 'void', entry: recent(), cascade: true }),
      () => ({ type: 'amend', entry: recent(), command: { ...USE, with: { spell: 'Briar' } }, cascade: true }),
    ];
    for (let move = 0; move < 50; move++) {
      const body = random.pick(makers)();
      if (!(attempt(() => game.send(body)) instanceof Refusal)) accepted.add(body.type);
    }
    expect(await audit(game.export()), `seed ${seed}`).toMatchObject({ verdict: 'verified' });
  }
  expect(accepted.size).toBe(7);
}, 600_000);

test('a book that is damaged at random is refused, or else plays with no error but a refusal', () => {
  const PIECES = ['(', ')', '[', ']', '{', '}', "'", 'd', '!', '0', '9', '-', 'n', ' ', '1000000', 'x', ',', '"', ':'];
  const counts = { refused: 0, played: 0 };
  for (let seed = 0; seed < SEEDS * 8; seed++) {
    const random = seeded(seed);
    const text = JSON.stringify(randomBook(random), null, 1);
    const at = random.pick([...text.matchAll(/[a-z0-9]/g)]).index;
    const damaged = text.slice(0, at) + random.pick(PIECES) + text.slice(at + random.int(0, 1));
    const { errors } = checkRulebook(damaged);
    counts[errors ? 'refused' : 'played']++;
    if (errors) expect(errors.map(({ line }) => line > 0)).not.toContain(false);
    else {
      const game = gameWith(damaged, SHEET);
      attempt(() => game.odds(USE));
      attempt(() => game.send(USE, { dice: (sides) => random.int(1, sides) }));
      game.send({ type: 'next-round', settle: true });
    }
  }
  expect(Math.min(counts.refused, counts.played)).toBeGreaterThan(SEEDS / 4);
}, 600_000);

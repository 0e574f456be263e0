import { stringify } from 'yaml';
import { decide } from '../../src/core/game/decide.ts';
import { prepare } from '../../src/input/prepare.ts';
import { readRulebook } from '../../src/input/rulebook/read.ts';
import { trialGame, tried } from '../../src/input/rulebook/trial.ts';
import { oddsOf } from '../../src/narrate/odds.ts';
import { ms, quantile, report } from './measure.ts';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const named = (count, prefix, make) => Object.fromEntries(times(count, (index) => [prefix + index, make(index)]));
const long = (term, first = 'a') => first + term.repeat(Math.floor((480 - first.length) / term.length));

/**
 * A book at its limits, made to be slow: 99 counters whose maxima are as long as a formula can be and read one number,
 * and an action of 200 steps and 500 dice that moves that number, and every field of every spell, at nearly each step.
 */
function largestBook(name) {
  const moving = (index) => ({ add: { a: index % 2 ? 'n + 1' : '-n', ...named(20, 'spells.f', () => 'n') } });
  const steps = [{ roll: 'damage = 25d6' }, { say: `{${long('+n')}}` }, ...times(8, moving)];
  const go = { inputs: named(20, 'i', () => ({ number: long('+a').slice(0, 101) })), steps: [{ each: 20, steps }] };
  const others = named(24, 'other', (index) => ({
    steps: times(index ? 1 : 100, () => ({ say: long('{a}').slice(0, 148) })),
  }));
  return {
    name,
    sheet: { a: { number: 5 }, ...named(5, 'row', (index) => ({ counter: long('+n*a'), size: index ? 20 : 19 })) },
    spell: named(20, 'f', () => ({ number: 0 })),
    actions: { go, ...others },
  };
}

/** Processor time, which other work on the machine does not add to. */
function cpu(task) {
  const start = process.cpuUsage();
  task();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const median = (rounds, task) =>
  quantile(
    times(rounds, (round) => cpu(() => task(round))),
    0.5,
  );

export function rulebook() {
  const book = largestBook('The largest');
  const state = trialGame(book, { spells: times(210, (index) => ({ name: `S${index}` })) });
  const { command } = prepare(state, 1, {
    type: 'do',
    caster: 'c_1',
    action: 'go',
    targets: times(50, (index) => `T${index}`),
  });
  const use = (before) => {
    const events = decide(before, command, { seat: 1, now: state.at, dice: (sides) => sides });
    if (!Array.isArray(events)) throw events;
  };
  const bytes = (value) => JSON.stringify(value).length;
  const sizes = `A book of ${bytes(state.rulebook)} bytes, and a sheet of ${bytes(state.casters[0].sheet)}`;
  const first = cpu(() => use(state));
  report(
    'an action at every limit, decided',
    median(41, () => use(state)),
    { atMost: 50, unit: ' ms' },
    `${sizes}. The process's first took ${ms(first)}`,
  );
  const unread = median(21, (round) => use({ ...state, rulebook: { ...state.rulebook, name: `Unread ${round}` } }));
  console.log(`        the same, in a process that has yet to read this book: ${ms(unread)}`);
  const text = stringify(book, {
    lineWidth: 0,
    indent: 1,
    indentSeq: false,
    collectionStyle: 'flow',
    aliasDuplicateObjects: false,
  }).replace(/\n */g, ' ');
  console.log(`        reading it from ${text.length} bytes of YAML: ${ms(median(11, () => readRulebook(text)))}`);
  const wizard = tried(trialGame('5e', { level: 9, spells: ['Scorching Ray'] }), {
    type: 'add-foe',
    name: 'Ogre',
    defence: 11,
  });
  const rays = {
    type: 'do',
    caster: 'c_1',
    action: 'cast',
    with: { spell: 'Scorching Ray', slot: 4 },
    targets: ['Ogre'],
  };
  console.log(`        the odds of five attacks in 5e: ${ms(median(11, () => oddsOf(wizard, 1, rays)))}`);
}

import * as z from 'zod';
import { counted } from '../../core/rules/sentence.ts';
import { ENOUGH_DICE, FALSE_ALARMS, sum, type Test, testsOf } from './statistics.ts';
import type { Tally } from './tally.ts';

export const judgementView = z.object({
  verdict: z.enum(['too-few', 'ordinary', 'unusual']),
  text: z.string().describe('The verdict in plain words.'),
  chance: z
    .number()
    .optional()
    .describe('About how often a game of fair dice shows something as odd, in any seat. Unusual below 0.01.'),
});

export type Judgement = z.infer<typeof judgementView>;

/** A run that a player would notice, though it is no evidence. */
const NOTICEABLE = 0.05;
/** Below this many dice, a d6 that shows one face half as often again is usually missed. */
const MANY_DICE = 300;

function oneIn(chance: number, what: string): string {
  if (chance < 1e-6) return `fewer than one ${what} in a million`;
  return `about one ${what} in ${Number((1 / chance).toPrecision(2)).toLocaleString('en')}`;
}

const finding = (test: Test): string =>
  test.of === 'faces' ? `the faces of the d${test.sides} have come up unevenly` : `the dice have run ${test.of}`;

function judge({ dice }: Tally, tests: readonly Test[], inGame: number): Judgement {
  const [worst] = tests;
  const rolled = dice === 1 ? '1 die' : `${dice.toLocaleString('en')} dice`;
  if (!worst) {
    const text = `Too few to judge: ${dice === 0 ? 'no dice' : rolled} so far, and it takes at least ${ENOUGH_DICE}.`;
    return { verdict: 'too-few', text };
  }
  const chance = Math.min(1, Math.max(0, worst.p) * inGame);
  if (chance < FALSE_ALARMS) {
    const text = `Unusual: over ${rolled}, ${finding(worst)}. With fair dice, ${oneIn(chance, 'game')} shows anything as odd. That is a reason to verify the log, not proof of cheating.`;
    return { verdict: 'unusual', text, chance };
  }
  if (worst.p < NOTICEABLE) {
    const looks = inGame > 1 ? `, and this game gets ${counted(inGame, 'such look')}` : '';
    const text = `Within chance: over ${rolled}, ${finding(worst)}, but fair dice do that at ${oneIn(worst.p, 'look')}${looks}.`;
    return { verdict: 'ordinary', text, chance };
  }
  const caveat = dice < MANY_DICE ? ' With so few, only a strong bias would show.' : '';
  return { verdict: 'ordinary', text: `Nothing unusual: ${rolled} fell as fair dice often do.${caveat}`, chance };
}

/** Judges a game's tallies together: the more tests there are among them, the odder a result must be (Bonferroni). */
export function judgeAll(tallies: readonly Tally[]): Judgement[] {
  const tests = tallies.map(testsOf);
  const inGame = sum(tests.map(({ length }) => length));
  return tallies.map((tally, index) => judge(tally, tests[index] ?? [], inGame));
}

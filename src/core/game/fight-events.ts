import * as z from 'zod';
import { diceReport } from '../dice/report.ts';
import { diceResult } from '../dice/roll.ts';
import { tellDice } from '../dice/tell.ts';
import { story } from '../rules/contract.ts';
import { casterName, counted, listOf, quoted, type Sentence, say, strong } from '../rules/sentence.ts';
import { inOrder } from './ids.ts';

/** The events of a fight, which every ruleset shares: foes, harm, turns and tags. */

const amounts = z.record(z.string(), z.int()).describe('By caster or foe, before armour and caps.');
const label = z.string().optional();
const targets = z.array(z.string());
const place = z.object({ id: z.string(), total: z.int().optional() });
const tag = z.object({ tag: z.string(), rounds: z.int().optional().describe('Rounds left, counting this one.') });

const silent = (): Sentence => [];
const namesOf = (ids: readonly string[]): Sentence => listOf(ids.map(casterName));
const from = (cause: string | undefined): Sentence => (cause === undefined ? [] : say` from ${quoted(cause)}`);

/** Each amount with those who get it. */
export function byAmount(all: Readonly<Record<string, number>>): [number, string[]][] {
  const groups = new Map<number, string[]>();
  for (const [id, amount] of inOrder(all)) groups.set(amount, [...(groups.get(amount) ?? []), id]);
  return [...groups];
}

/** "Ghoul 1 and Ghoul 2 take 4 harm, and Mira takes 2 harm" */
function tellAmounts(all: Readonly<Record<string, number>>, verb: string, what: string): Sentence {
  const each = byAmount(all).map(
    ([amount, ids]) => say`${namesOf(ids)} ${verb}${ids.length === 1 ? 's' : ''} ${strong(amount)} ${what}`,
  );
  return each.flatMap((sentence, index) => (index === 0 ? sentence : ['; ', ...sentence]));
}

const initiativeRoll = diceResult.omit({ dice: true }).extend({ id: z.string(), bonus: z.int().optional() });

/** Highest first. A tie keeps the order of the rolls. */
export const ranked = (rolls: readonly z.infer<typeof initiativeRoll>[]): { id: string; total: number }[] =>
  rolls.map(({ id, total, bonus = 0 }) => ({ id, total: total + bonus })).sort((a, b) => b.total - a.total);

export const fightEvents = {
  'foes-added': story({
    schema: z.object({
      foes: z.array(
        z.object({
          foe: z.string(),
          name: z.string(),
          sealed: z.string().optional().describe('The commitment to its hit points.'),
        }),
      ),
      defence: z.int(),
    }),
    tell({ foes, defence }) {
      const names = listOf(foes.map(({ name }) => name));
      const sealed = foes[0]?.sealed === undefined ? '' : ' Hit points are sealed.';
      return say`${names} ${foes.length === 1 ? 'appears as a foe' : 'appear as foes'}${defence > 0 ? `, with defence ${defence}` : ''}.${sealed}`;
    },
  }),
  'foes-removed': story({
    schema: z.object({ foes: targets }),
    tell: ({ foes }) => say`${namesOf(foes)} ${foes.length === 1 ? 'is' : 'are'} off the table.`,
  }),
  'foe-changed': story({
    schema: z.object({ foe: z.string(), from: z.int(), to: z.int().describe('Its damage, in all.') }),
    tell: silent,
  }),
  'foes-opened': story({
    schema: z.object({
      foes: z.array(z.object({ foe: z.string(), hp: z.int(), fallen: z.literal(true).optional() })),
    }),
    tell: ({ foes }) =>
      foes.flatMap(({ foe, hp, fallen }, index) => [
        ...(index > 0 ? [' '] : []),
        ...say`${casterName(foe)} ${fallen ? say`is ${strong('down')}, and ` : ''}had ${counted(hp, 'hit point')}.`,
      ]),
    explain: () => [say`Each number, with its salt, gives the commitment that was recorded when the foe appeared.`],
  }),
  harmed: story({
    schema: z.object({ amounts, direct: z.literal(true).optional(), label }),
    tell: (event) =>
      say`${tellAmounts(event.amounts, 'take', event.direct ? 'direct harm' : 'harm')}${from(event.label)}.`,
  }),
  healed: story({
    schema: z.object({ amounts, label }),
    tell: (event) => say`${tellAmounts(event.amounts, 'get', 'healing')}${from(event.label)}.`,
  }),
  'passed-over': story({
    schema: z.object({ targets: targets.describe('They have left the table, or cannot be healed.') }),
    tell: (event) => say`It has no effect on ${namesOf(event.targets)}.`,
  }),
  'initiative-set': story({
    schema: z.object({ order: targets }),
    tell: ({ order }) => say`The order is ${namesOf(order)}.`,
  }),
  'initiative-rolled': story({
    schema: z.object({
      seat: z.int(),
      dice: z.string(),
      rolls: z.array(initiativeRoll).describe('As they were drawn.'),
    }),
    tell: ({ dice, rolls }) =>
      say`Initiative, on ${dice}: ${listOf(ranked(rolls).map(({ id, total }) => say`${casterName(id)} (${strong(total)})`))}.`,
    explain: ({ dice, rolls }) => [
      ...rolls.map(({ id, bonus, ...roll }) => {
        const added = bonus ? `, with a bonus of ${bonus}` : '';
        return say`${casterName(id)} gets ${tellDice({ dice, ...roll })}${added}.`;
      }),
      say`The highest goes first. In a tie, casters go before foes, and those who came earlier before the rest.`,
    ],
    roll: ({ seat, dice, rolls }) => ({
      seat,
      label: 'Initiative',
      dice: rolls.flatMap(({ id: _, bonus: __, ...roll }) => diceReport({ dice, ...roll }, seat, dice).dice),
      outcomes: () => [],
    }),
  }),
  'turn-ended': story({
    schema: z.object({ caster: z.string().describe('A caster or a foe.') }),
    tell: (event) => say`${casterName(event.caster)} ends their turn.`,
  }),
  'turns-restored': story({ schema: z.object({ initiative: z.array(place), done: targets }), tell: silent }),
  tagged: story({
    schema: tag.extend({ targets }),
    tell: (event) =>
      say`${namesOf(event.targets)} ${event.targets.length === 1 ? 'is' : 'are'} marked ${quoted(event.tag)}${event.rounds ? ` for ${counted(event.rounds, 'round')}` : ''}.`,
  }),
  untagged: story({
    schema: z.object({ targets, tag: z.string() }),
    tell: (event) => say`${quoted(event.tag)} ends for ${namesOf(event.targets)}.`,
  }),
  'tags-restored': story({
    schema: z.object({ target: z.string(), tags: z.array(tag) }),
    tell: ({ target, tags }) =>
      say`${casterName(target)} ${tags.length > 0 ? say`is marked ${listOf(tags.map((one) => quoted(one.tag)))}` : 'has no tags'} now.`,
  }),
};

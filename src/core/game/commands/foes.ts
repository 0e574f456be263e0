import * as z from 'zod';
import { fromHex, toHex } from '../../proof/bytes.ts';
import { commit, hex } from '../../proof/entry.ts';
import { amount, itemId, newName, reference, refField } from '../../rules/fields.ts';
import { LIMITS } from '../../rules/limits.ts';
import { advice, invalid, refuse } from '../../rules/refusal.ts';
import { findFoe, type Table, targetsAt } from '../../rules/table.ts';
import { type GameRule, gameRule } from '../contract.ts';
import { requireFreeName } from './casters.ts';

/** What an `add-foe` leaves out of its entry, for one foe. */
export interface SealedHp {
  readonly hp: number;
  readonly salt: string;
}

const commitTo = ({ hp, salt }: SealedHp): string => commit(fromHex(salt), hp);

/** "Ghoul 1", "Ghoul 2". Reinforcements go on from the highest number at the table. */
function numbered(table: Table, name: string, count: number): string[] {
  const numbers = targetsAt(table).flatMap((other) => {
    const rest = other.name.startsWith(`${name} `) ? other.name.slice(name.length + 1) : '';
    return /^\d{1,6}$/.test(rest) ? Number(rest) : [];
  });
  const last = Math.max(0, ...numbers);
  return Array.from({ length: count }, (_, index) => `${name} ${last + index + 1}`);
}

const openFields = {
  name: newName('foe-name'),
  count: amount(1, LIMITS.foesAtOnce).describe('How many. Several are numbered: Ghoul 1, Ghoul 2.').optional(),
  defence: amount().describe('How hard it is to hit, which everyone sees. By default 0.').optional(),
};

export const foeCommands: Record<string, GameRule> = {
  'add-foe': gameRule({
    summary: 'Put one foe, or several alike, on the table. Their hit points stay sealed until they fall.',
    who: 'gm',
    since: 2,
    schema: z.strictObject({
      name: openFields.name,
      count: openFields.count,
      hp: z
        .union([amount(1), z.array(amount(1)).min(1).max(LIMITS.foesAtOnce)])
        .describe('Hit points, which only GMs see: one number for all, or a list with one for each.')
        .optional(),
      defence: openFields.defence,
    }),
    recorded: z.strictObject({
      ...openFields,
      ref: refField,
      sealed: z.array(hex(32)).max(LIMITS.foesAtOnce).optional(),
    }),
    seal({ hp, ...command }, { salt, note }) {
      if (hp === undefined) return undefined;
      const each: number[] = Array.isArray(hp) ? hp : Array(command.count ?? 1).fill(hp);
      const secret = each.map((points): SealedHp => ({ hp: points, salt: toHex(salt()) }));
      return { command: { ...command, sealed: secret.map(commitTo) }, secret, note };
    },
    check(state, { name, count = 1, defence = 0, ...command }) {
      const sealed = 'sealed' in command ? (command.sealed as string[]) : undefined;
      const listed = sealed ?? command.hp;
      if (Array.isArray(listed) && listed.length !== count) {
        invalid('hp', `must be one number, or a list with one for each foe: ${count} in all`);
      }
      if (state.foes.length + count > LIMITS.foes) {
        refuse(
          'limit-reached',
          advice`A game has at most ${LIMITS.foes} foes. Drop some with ${{ command: 'remove-foe' }}.`,
        );
      }
      const names = count === 1 ? [name] : numbered(state, name, count);
      for (const each of names) {
        if ([...each].length > LIMITS.name)
          invalid('name', `must be at most ${LIMITS.name} characters with its number`);
        requireFreeName(state, each);
      }
      return { foes: names.map((each, index) => ({ name: each, sealed: sealed?.[index] })), defence };
    },
    run: (move, { foes, defence }) =>
      move.record({ type: 'foes-added', foes: foes.map((foe) => ({ foe: move.newId('f'), ...foe })), defence }),
  }),

  'remove-foe': gameRule({
    summary: 'Take foes off the table. Their hit points are then shown to everyone.',
    who: 'gm',
    since: 2,
    schema: z.strictObject({ foes: z.array(reference('foe')).min(1).max(LIMITS.foes) }),
    check(state, { foes }) {
      if (!foes.every((id) => findFoe(state, id))) refuse('unknown-foe', 'That foe is not on the table.');
      return [...new Set(foes)];
    },
    run: (move, foes) => move.record({ type: 'foes-removed', foes }),
  }),

  'open-foe': gameRule({
    summary: 'Show the sealed hit points of foes that have fallen or left.',
    who: 'ledger',
    since: 2,
    concerns: 'record',
    whenClosed: true,
    schema: z.strictObject({ foes: z.array(z.strictObject({ foe: itemId, hp: amount(1), salt: hex(32) })).min(1) }),
    check(state, { foes }) {
      if (new Set(foes.map(({ foe }) => foe)).size < foes.length) invalid('foes', 'names a foe twice');
      return foes.map(({ foe, ...opened }) => {
        const { hp } = opened;
        const there = findFoe(state, foe);
        if (state.sealedHp[foe] !== commitTo(opened))
          refuse('not-as-sealed', `${hp} is not what was sealed for ${foe}.`);
        if (there && there.damage < hp) refuse('still-standing', `${there.name} has not fallen.`);
        return { foe, hp, fallen: there && (true as const) };
      });
    },
    run: (move, foes) => move.record({ type: 'foes-opened', foes }),
  }),
};

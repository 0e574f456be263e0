import type { Named } from '../../core/rules/contract.ts';
import { invalid } from '../../core/rules/refusal.ts';
import { matching } from '../../input/names.ts';
import { nameOfSeat } from '../../narrate/markup.ts';
import { type Field, kindOf } from './fields.ts';
import type { Seating } from './links.ts';

/** Discord sends “@Ana” as `<@123…>`. Kept as a name, it would be in the ledger for ever, as digits. */

const USER = /^<@!?(\d{1,20})>$/;
/** Of a user, a role or a channel. */
const MENTION = /<(?:@[!&]?|#)\d{1,20}>/;

/** Discord puts a space after a mention, and people put no comma. */
export const withMentionsParted = (list: string): string => list.replace(/(?<=\d>)\s*(?=<@)/g, ', ');

/** The seat or the caster that a mention stands for. Undefined if a name holds none, or the field takes no names. */
export function mentioned(
  { game: { state }, users }: Seating,
  field: Pick<Field, 'name' | 'schema' | 'pair'>,
  typed: string,
  known: readonly Named[],
): string | number | undefined {
  const kind = kindOf(field);
  if (!kind || !MENTION.test(typed)) return undefined;
  const user = USER.exec(typed)?.[1];
  if (!user || field.schema['x-new'] || !['seat', 'caster', 'target'].includes(kind)) {
    // Only a name that may be new is stored as it was typed.
    const isNew = (field.schema['x-term'] || field.pair) && matching(known, typed).length === 0;
    return isNew ? invalid(field.name, 'cannot hold that mention. Type the name itself') : undefined;
  }
  const { seat } = users.get(user) ?? invalid(field.name, 'mentions someone who has not taken a seat here with /join');
  if (kind === 'seat') return seat;
  const [caster, ...others] = state.casters.filter((one) => one.seat === seat);
  if (caster && others.length === 0) return field.schema['x-term'] ? caster.name : caster.id;
  const plays = caster ? 'more than one caster. Name the one that you mean' : 'no caster';
  return invalid(field.name, `mentions “${nameOfSeat(state, seat)}”, who plays ${plays}`);
}

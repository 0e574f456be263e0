import { sameJson } from '../proof/bytes.ts';
import type { Caster, Prompt, Table } from '../rules/table.ts';
import { deadlineFrom } from './deadlines.ts';
import type { CoreEvent } from './events.ts';
import { itemsChanged, sheetChanges } from './sheet-changes.ts';

function casterChanges(caster: string, from: Caster | undefined, to: Caster | undefined): CoreEvent[] {
  if (!to) return [{ type: 'caster-retired', caster }];
  const { name, seat, sheet, orders } = to;
  const events: CoreEvent[] = from
    ? sheetChanges(caster, from.sheet, sheet)
    : [{ type: 'caster-added', caster, name, seat, sheet }];
  if (from && from.name !== name) events.push({ type: 'caster-renamed', caster, from: from.name, to: name });
  if (from && from.seat !== seat) events.push({ type: 'caster-assigned', caster, seat });
  for (const kind of Object.keys({ ...from?.orders, ...orders }).sort()) {
    const choice = orders[kind] ?? null;
    if (from?.orders[kind] !== orders[kind]) events.push({ type: 'order-set', caster, kind, choice });
  }
  return events;
}

/** A prompt that is still open keeps its deadline; one that opens again gets a new one. */
function promptChanges(from: Table, to: Table, now: string): CoreEvent[] {
  const timed = (prompt: Prompt): Prompt => {
    const open = from.prompts.find(({ id }) => id === prompt.id);
    return { ...prompt, deadline: open ? open.deadline : deadlineFrom(to.houseRules, now) };
  };
  return itemsChanged(from.prompts, to.prompts.map(timed)).map(({ id, to: prompt }) =>
    prompt
      ? { type: 'prompt-opened', prompt: { ...prompt, options: [...prompt.options] } }
      : { type: 'prompt-closed', prompt: id },
  );
}

/** The events that turn one table into another. A void records them, so that `evolve` stays a plain fold. */
export function tableChanges(from: Table, to: Table, now: string): CoreEvent[] {
  const events: CoreEvent[] = [];
  const rules = Object.entries(to.houseRules).filter(([name, value]) => !sameJson(from.houseRules[name], value));
  if (rules.length > 0) events.push({ type: 'house-rules-set', houseRules: Object.fromEntries(rules) });
  if (!sameJson(from.scene, to.scene)) events.push({ type: 'scene-restored', ...to.scene });
  const casters = itemsChanged(from.casters, to.casters).flatMap((item) => casterChanges(item.id, item.from, item.to));
  return [...events, ...casters, ...promptChanges(from, to, now)];
}

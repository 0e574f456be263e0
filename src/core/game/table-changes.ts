import { sameJson } from '../proof/bytes.ts';
import type { Caster, Foe, Prompt, Table } from '../rules/table.ts';
import type { Rules } from './contract.ts';
import { deadlineOf } from './deadlines.ts';
import type { CoreEvent } from './events.ts';
import { evolve } from './evolve.ts';
import { inOrder } from './ids.ts';
import { promptRule } from './move.ts';
import { itemsChanged, sheetChanges } from './sheet-changes.ts';
import type { GameState, Play } from './state.ts';

function casterChanges(caster: string, from: Caster | undefined, to: Caster | undefined): CoreEvent[] {
  if (!to) return [{ type: 'caster-retired', caster }];
  const { name, seat, sheet, orders } = to;
  const events: CoreEvent[] = from
    ? sheetChanges(caster, from.sheet, sheet, true)
    : [{ type: 'caster-added', caster, name, seat, sheet }];
  if (from && from.name !== name) events.push({ type: 'caster-renamed', caster, from: from.name, to: name });
  if (from && from.seat !== seat) events.push({ type: 'caster-assigned', caster, seat });
  for (const kind of Object.keys({ ...from?.orders, ...orders }).sort()) {
    const choice = orders[kind] ?? null;
    if (from?.orders[kind] !== orders[kind]) events.push({ type: 'order-set', caster, kind, choice });
  }
  return events;
}

function foeChanges(foe: string, from: Foe | undefined, to: Foe | undefined): CoreEvent[] {
  if (!to) return [{ type: 'foes-removed', foes: [foe] }];
  const { name, defence, damage } = to;
  const was = from?.damage ?? 0;
  const events: CoreEvent[] = from ? [] : [{ type: 'foes-added', foes: [{ foe, name }], defence }];
  if (from && from.name !== name) events.push({ type: 'caster-renamed', caster: foe, from: from.name, to: name });
  return was === damage ? events : [...events, { type: 'foe-changed', foe, from: was, to: damage }];
}

function turnAndTagChanges(from: Play, to: Play): CoreEvent[] {
  const [initiative, done] = [[...to.initiative], [...to.done]];
  const sameTurns = sameJson([from.initiative, from.done], [initiative, done]);
  const retagged = inOrder({ ...from.tags, ...to.tags }).filter(([id]) => !sameJson(from.tags[id], to.tags[id]));
  return [
    ...(sameTurns ? [] : [{ type: 'turns-restored', initiative, done } as const]),
    ...retagged.map(([target]): CoreEvent => ({ type: 'tags-restored', target, tags: [...(to.tags[target] ?? [])] })),
  ];
}

/** A prompt that is still open keeps its deadline. One that opens again, or now asks someone else, gets a new one. */
function promptChanges(rules: Rules, from: Table, to: Table, now: string): CoreEvent[] {
  const timed = (prompt: Prompt): Prompt => {
    const open = from.prompts.find(
      ({ id, kind, caster, seat }) =>
        id === prompt.id && kind === prompt.kind && (caster ?? seat) === (prompt.caster ?? prompt.seat),
    );
    return {
      ...prompt,
      deadline: open ? open.deadline : deadlineOf(promptRule(rules, prompt), prompt, to.houseRules, now),
    };
  };
  return itemsChanged(from.prompts, to.prompts.map(timed)).map(({ id, to: prompt }) =>
    prompt
      ? { type: 'prompt-opened', prompt: { ...prompt, options: [...prompt.options] } }
      : { type: 'prompt-closed', prompt: id },
  );
}

/** The events that turn one table into another. A void records them, so that `evolve` stays a plain fold. */
export function tableChanges(rules: Rules, from: GameState, to: Play, now: string): CoreEvent[] {
  const events: CoreEvent[] = [];
  if (to.rulebook && !sameJson(from.rulebook, to.rulebook))
    events.push({ type: 'rulebook-set', rulebook: to.rulebook });
  const changed = Object.entries(to.houseRules).filter(([name, value]) => !sameJson(from.houseRules[name], value));
  if (changed.length > 0) events.push({ type: 'house-rules-set', houseRules: Object.fromEntries(changed) });
  if (!sameJson(from.scene, to.scene)) events.push({ type: 'scene-restored', ...to.scene });
  const comings = [
    ...itemsChanged(from.casters, to.casters).flatMap((item) => casterChanges(item.id, item.from, item.to)),
    ...itemsChanged(from.foes, to.foes).flatMap((item) => foeChanges(item.id, item.from, item.to)),
  ];
  // Those who come or go take their places and tags with them.
  const then = comings.filter(({ type }) => type !== 'changed').reduce(evolve, from);
  return [...events, ...comings, ...turnAndTagChanges(then, to), ...promptChanges(rules, from, to, now)];
}

import { utf8 } from '../proof/bytes.ts';
import type { Command } from '../proof/entry.ts';
import type { Event } from '../rules/contract.ts';
import { LIMITS } from '../rules/limits.ts';
import { invalid, Refusal, refuse } from '../rules/refusal.ts';
import { findCaster, type Sender } from '../rules/table.ts';
import { followOrder } from './answering.ts';
import { approve, needsApproval } from './approval.ts';
import type { Earlier, GameCommand, GameMove, Rules } from './contract.ts';
import { beginMove } from './move.ts';
import { mayUse, roomForRequest, senderOf } from './senders.ts';
import type { GameState } from './state.ts';

/** All that a decision depends on, besides the state and the command. */
export interface Occasion {
  readonly seat: number;
  readonly via?: number;
  /** The entry's `at`. */
  readonly now: string;
  readonly dice: (sides: number) => number;
  readonly earlier?: Earlier;
}

export interface Checked {
  readonly found: GameCommand;
  readonly sender: Sender;
  readonly plan: unknown;
  readonly waits: boolean;
}

export interface Decided {
  readonly events: readonly Event[];
  /** The table after them. Roll counters move only with `applyEntry`. */
  readonly state: GameState;
}

/** Everything that can refuse a command. It has no dice. */
export function check(rules: Rules, state: GameState, command: Command, occasion: Omit<Occasion, 'dice'>): Checked {
  const found = rules.commands.get(command.type) ?? invalid('type', 'is not a command of this game');
  const sender = senderOf(state, occasion.seat, occasion.via);
  mayUse(sender, found);
  const plan = found.rule.check(state, command, sender, { rules, now: occasion.now, earlier: occasion.earlier });
  const waits = needsApproval(state, found.rule, command, sender);
  if (waits) roomForRequest(state, sender);
  if ((found.ofRuleset || command.type === 'call') && state.prompts.length >= LIMITS.openPrompts) {
    refuse('limit-reached', `The table has ${state.prompts.length} prompts open. Some must be answered first.`);
  }
  return { found, sender, plan, waits };
}

function raiseFlags(move: GameMove, before: GameState): void {
  const { flags } = move.rules.ruleset;
  if (!flags) return;
  const { casters, houseRules } = move.table;
  for (const [index, caster] of casters.entries()) {
    const was = before.casters[index] === caster ? caster : findCaster(before, caster.id);
    if (was === caster && before.houseRules === houseRules) continue;
    const known = was ? flags(was.sheet, before.houseRules) : [];
    for (const flag of flags(caster.sheet, houseRules)) {
      if (!known.includes(flag)) move.record({ type: 'flagged', caster: caster.id, flag });
    }
  }
}

/** Checks a command, then runs it. Throws a `Refusal` only before any die is drawn. */
export function execute(rules: Rules, state: GameState, command: Command, occasion: Occasion): Decided {
  const { found, sender, plan, waits } = check(rules, state, command, occasion);
  let rolled = false;
  const roll = (sides: number): number => {
    rolled = true;
    return occasion.dice(sides);
  };
  const { move, events, asked } = beginMove(state, sender, { rules, now: occasion.now }, roll);
  try {
    if (waits) {
      move.record({ type: 'requested', seat: sender.seat });
      const caster = typeof command.caster === 'string' ? command.caster : undefined;
      move.ask(approve, { caster, data: { command } });
    } else {
      found.rule.run(move, plan);
    }
    for (const prompt of asked) followOrder(move, prompt);
    raiseFlags(move, state);
  } catch (error) {
    // Passing this on would tell the sender something of their next roll.
    throw error instanceof Refusal ? new Error(`${command.type} refused after its check: ${error.code}`) : error;
  }
  // A rule that rolls must bound its entry in `check`. One that does not has nothing to give away by refusing here.
  if (!rolled && utf8(JSON.stringify(events)).length > LIMITS.eventBytes) {
    refuse('limit-reached', `That ${command.type} changes more than one entry can record. Do it in smaller steps.`);
  }
  return { events, state: move.table };
}

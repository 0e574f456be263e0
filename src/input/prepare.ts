import type { GameCommand, Rules } from '../core/game/contract.ts';
import { isObject } from '../core/game/json-schema.ts';
import { lift } from '../core/game/lift.ts';
import { approve } from '../core/game/requests.ts';
import { rulesOf } from '../core/game/rules.ts';
import { mayUse, senderOf } from '../core/game/senders.ts';
import type { GameState } from '../core/game/state.ts';
import { validate } from '../core/game/validate.ts';
import { asStored } from '../core/proof/bytes.ts';
import type { Command } from '../core/proof/entry.ts';
import { forbid, invalid } from '../core/rules/refusal.ts';
import type { Fields, Seat, Sender } from '../core/rules/table.ts';
import { namesOf, nearest } from './names.ts';
import { isBlank, termsIn, tidy, wordAmong } from './tidy.ts';

/** A request, ready for `decide`: tidied, validated, with ids in place of names, and its note set apart. */
export interface Prepared {
  readonly command: Command;
  readonly note?: string;
  readonly seat: number;
  readonly via?: number;
}

export function asBody(body: unknown): Fields {
  return isObject(body) ? body : invalid('body', 'must be a JSON object');
}

function commandNamed(rules: Rules, typed: unknown): GameCommand {
  if (typeof typed !== 'string') return invalid('type', 'is required, and names the command');
  const found = rules.commands.get(typed) ?? rules.commands.get(wordAmong(rules.commands.keys(), typed) ?? '');
  if (found) return found;
  const shown = typed.slice(0, 80);
  const types = [...rules.commands.keys()].map((type) => ({ id: type, name: type }));
  const near = nearest(types, shown, 3).map(({ name }) => name);
  return invalid('type', `a ${rules.ruleset.id} game has no command “${shown}”. Nearest: ${near.join(', ')}`);
}

/** Names that the caster's requests will bring in once approved. A new name is spelled as these are, too. */
function pendingTerms(rules: Rules, state: GameState, kind: string, { caster }: Fields): string[] {
  return state.prompts
    .filter((prompt) => prompt.kind === approve.kind && prompt.caster === caster)
    .map(({ data }) => data.command as Command)
    .flatMap((command) => termsIn(commandNamed(rules, command.type).json, command, kind));
}

/** Throws a `Refusal`. `caller` is the seat that was authenticated, or 0 for the server. */
export function prepare(stored: GameState, caller: Seat['seat'], body: unknown): Prepared {
  const state = lift(stored);
  const rules = rulesOf(state.ruleset);
  const fields = { ...asBody(body) };
  if (typeof fields.prompt === 'string') fields.prompt = fields.prompt.toLowerCase();
  const found = commandNamed(rules, fields.type);
  const sender: Sender = senderOf(state, caller);
  mayUse(sender, found);
  if (!isBlank(fields.as) && sender.role !== 'bot') forbid('not-a-bot', 'Only a bot’s seat can act as another.');

  const tidied = tidy(found.json, fields, {
    known: (kind, command) => namesOf(rules.ruleset, state, kind, command),
    pending: (kind, command) => pendingTerms(rules, state, kind, command),
  });
  const { note, as, ...command } = validate(found.request, tidied) as Command & { note?: string; as?: number };
  return {
    command: asStored(command as Command),
    note,
    ...(as === undefined ? { seat: caller } : { seat: as, via: caller }),
  };
}

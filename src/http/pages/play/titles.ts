import type { GameCommand, Rules } from '../../../core/game/contract.ts';
import type { Named } from '../../../core/rules/contract.ts';
import { labelOf } from '../form/labels.ts';
import { isVariant } from './variants.ts';

/** The commands that every game has. A ruleset's own go by their type. */
const TITLES: Readonly<Record<string, string>> = {
  roll: 'Roll dice',
  'secret-roll': 'Roll in secret',
  call: 'Call for a roll',
  reveal: 'Reveal a secret roll',
  withdraw: 'Withdraw a request',
  'standing-order': 'Leave a standing order',
  change: 'Change numbers',
  'add-foe': 'Add foes',
  'remove-foe': 'Remove foes',
  harm: 'Deal harm',
  initiative: 'Set initiative',
  tag: 'Add a tag',
  untag: 'Take off a tag',
  amend: 'Amend an entry',
  'open-foe': 'Open hit points',
  'mark-restore': 'Restore from a backup',
  adjust: 'Edit a sheet',
  'start-scene': 'Start a scene',
  'add-caster': 'Add a caster',
  'assign-caster': 'Hand over a caster',
  'retire-caster': 'Retire a caster',
  'add-seat': 'Invite someone',
  'reset-seat': 'Reset a seat',
  'remove-seat': 'Remove a seat',
  'set-house-rules': 'Change house rules',
  'set-game': 'Change name or privacy',
  'rename-caster': 'Rename a caster',
  'close-game': 'Close the game',
  'reopen-game': 'Reopen the game',
  extend: 'Give more time',
  rule: 'Make a ruling',
  redact: 'Redact a note',
  void: 'Void an entry',
};

export const titleOfType = (type: string): string => TITLES[type] ?? labelOf(type);

export function titleOf(command: GameCommand): string {
  if (isVariant(command)) return labelOf(command.name);
  return command.ofRuleset ? labelOf(command.type) : titleOfType(command.type);
}

/** A game's commands, as choices. */
export const actionsOf = ({ commands }: Pick<Rules, 'commands'>): Named[] =>
  [...commands.values()].map((command) => ({ id: command.type, name: titleOf(command) }));

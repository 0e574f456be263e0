import type { APIInteractionResponse } from 'discord-api-types/v10';
import type { GameCommand } from '../../core/game/contract.ts';
import { rulesOf } from '../../core/game/rules.ts';
import { mayUse, senderOf } from '../../core/game/senders.ts';
import { gameLink } from '../../core/proof/link.ts';
import { forbid, Refusal, refuse } from '../../core/rules/refusal.ts';
import { isolate } from '../../core/rules/sentence.ts';
import type { Fields } from '../../core/rules/table.ts';
import { CONTENT_LIMIT, clipEscaped, escapeDiscord, noteLine } from '../../narrate/discord.ts';
import { viewPrompt } from '../../narrate/views.ts';
import { requireOpenFor } from '../../present/offered.ts';
import { sendCommand } from '../../present/receipt.ts';
import { getRecord } from '../../present/timeline.ts';
import { announce } from './announce.ts';
import { bodyOf } from './body.ts';
import { customId } from './buttons.ts';
import { commandFields, fieldsOf } from './fields.ts';
import { formOf } from './forms.ts';
import type { Values } from './interaction.ts';
import { labelOf } from './labels.ts';
import { type Sitting, seatOfUser } from './links.ts';
import { type Reply, reply, webLink } from './replies.ts';

/** Slash commands, buttons and forms that make an entry. */

/** The linked game's own command, if the user may send it. */
function commandOf(sitting: Sitting, type: string): GameCommand {
  const { state } = sitting.game;
  const { commands, ruleset } = rulesOf(state.ruleset);
  const sender = senderOf(state, seatOfUser(sitting));
  const command = commands.get(type);
  if (!command) {
    const own = [...commands.values()].filter(({ ofRuleset }) => ofRuleset).map((one) => `/${one.type}`);
    refuse('not-in-ruleset', `/${type} does not apply to this game (${ruleset.title}), which has ${own.join(', ')}.`);
  }
  mayUse(sender, command);
  return command;
}

export const bodyFor = (sitting: Sitting, type: string, values: Values): Fields =>
  bodyOf(sitting, seatOfUser(sitting), type, commandFields(commandOf(sitting, type)) ?? [], values);

async function send(sitting: Sitting, type: string, values: Values): Promise<Reply> {
  const { ledger, game, credential, interaction } = sitting;
  const body = bodyFor(sitting, type, values);
  const idempotencyKey = `discord:${interaction.id}`;
  return announce(sitting, await sendCommand(ledger, { game: game.id, credential, body, idempotencyKey }));
}

function roll(sitting: Sitting): Promise<Reply> {
  const { secret, blind, ...values } = sitting.interaction.values;
  if (blind) return send(sitting, 'secret-roll', { ...values, blind });
  return send(sitting, secret ? 'secret-roll' : 'roll', values);
}

export async function play(sitting: Sitting): Promise<APIInteractionResponse> {
  const { ledger, game, interaction } = sitting;
  const command = commandOf(sitting, interaction.name);
  const { type, rule } = command;
  const fields = commandFields(command);
  if (!fields || type === 'secret-roll') requireOpenFor(game.state, command);
  if (!fields) {
    const page = webLink('Open its form', `${gameLink(ledger.publicUrl, game.id)}/do/${type}`);
    return reply([escapeDiscord(rule.summary)], `${page}: it takes more than Discord’s options can hold.`);
  }
  if (type === 'secret-roll') return formOf(customId('send', game.id, type), labelOf(type), fields);
  return type === 'roll' ? roll(sitting) : send(sitting, type, interaction.values);
}

/** A choice is tried as it is, so that a form opens only for the right seat, and only if the rules need more. */
async function choose(sitting: Sitting, [prompt = '', choice = '']: string[]): Promise<APIInteractionResponse> {
  const { game, interaction } = sitting;
  try {
    return await send(sitting, 'answer', { ...interaction.values, prompt, choice });
  } catch (error) {
    const open = game.state.prompts.find(({ id }) => id === prompt);
    const view = open && viewPrompt(game.state, open);
    const fields = view?.input && view.inputFor === choice ? fieldsOf(view.input) : undefined;
    const wantsMore = error instanceof Refusal && error.kind === 'invalid' && interaction.kind === 'button';
    if (!view || !fields || !wantsMore) throw error;
    return formOf(interaction.name, view.text, fields);
  }
}

const HALF = CONTENT_LIMIT / 2 - 1;

async function peek(sitting: Sitting, [seq]: string[]): Promise<Reply> {
  const { secret, entry } = await getRecord(sitting.ledger, sitting, Number(seq));
  if (!secret) forbid('secret', 'That roll is secret. GMs can see it, and so can its roller unless it is blind.');
  const { label, note } = secret.command;
  const result = clipEscaped(`Entry ${entry.seq}${label ? `, “${isolate(label)}”` : ''}: ${secret.text}`, HALF);
  return reply([result], note ? noteLine(note, HALF) : '');
}

/** A button was pressed, or a form sent. */
export function press(sitting: Sitting): Promise<APIInteractionResponse> {
  const { name, values } = sitting.interaction;
  const [action, game, ...rest] = name.split(':');
  if (game !== sitting.game.id) refuse('other-game', 'That belongs to a game that is no longer played here.');
  if (action === 'answer') return choose(sitting, rest);
  if (action === 'peek') return peek(sitting, rest);
  return action === 'send' ? send(sitting, String(rest[0]), values) : refuse('unknown-button', 'That does nothing.');
}

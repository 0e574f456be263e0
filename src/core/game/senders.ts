import { LIMITS } from '../rules/limits.ts';
import { forbid, refuse } from '../rules/refusal.ts';
import { activeSeats, type Prompt, type Sender, seatOf } from '../rules/table.ts';
import type { GameCommand } from './contract.ts';
import { type GameState, openDisputes } from './state.ts';

/** Who may send what. */

export const SERVER: Sender = { seat: 0, role: 'server' };

export function senderOf(state: GameState, seat: number, via?: number): Sender {
  const sender: Sender = seat === 0 ? SERVER : { seat, role: seatOf(state, seat).role };
  if (via === undefined) return sender;
  const { role, forGms } = seatOf(state, via);
  if (role === 'bot' && sender.role === 'player') return sender;
  if (forGms && sender.role === 'gm') return { ...sender, throughBot: true } as Sender;
  return forbid('not-a-player', `This bot can act as a player${forGms ? ' or a GM' : ''}, and as nobody else.`);
}

/** Whether it is a GM for whom a bot acts. */
export const isThroughBot = (sender: Sender): boolean => 'throughBot' in sender;

/** What a bot cannot do for a GM, besides seat commands: show a secret, erase a note, or change the game itself. */
const IN_PERSON = ['reveal', 'redact', 'set-game', 'close-game', 'reopen-game'];

export function mayUse(sender: Sender, { type, rule }: GameCommand): void {
  if (sender.role === 'server') {
    if (!rule.server && rule.who !== 'ledger')
      forbid('needs-seat', `${type} needs a seat’s token, not the operator key.`);
  } else if (rule.who === 'ledger') {
    forbid('gm-only', `Only the server appends ${type}.`);
  } else if (rule.who === 'gm' && sender.role !== 'gm') {
    forbid('gm-only', `Only a GM can use ${type}.`);
  } else if (isThroughBot(sender) && (rule.concerns === 'seats' ? type !== 'add-seat' : IN_PERSON.includes(type))) {
    forbid('gm-only', `A GM must send ${type} themselves, not through a bot.`);
  }
}

/** The seat that prompts for the GM are addressed to. Any GM may answer them. */
export const firstGm = (state: GameState): number => activeSeats(state).find(({ role }) => role === 'gm')?.seat ?? 1;

/** Whether a prompt is this seat's to answer. GMs share their prompts, and those of seats that have left. */
export function waitsFor(state: GameState, prompt: Prompt, seat: number, forGm: boolean): boolean {
  if (prompt.seat === seat) return true;
  return state.seats[seat - 1]?.role === 'gm' && (forGm || state.seats[prompt.seat - 1]?.removed === true);
}

/** Refuses a player who already has as many approvals, votes and disputes open as one may. */
export function roomForRequest(state: GameState, sender: Sender): void {
  if (sender.role === 'gm') return;
  const asked = new Set(state.prompts.filter(({ by }) => by === sender.seat).map(({ entry }) => entry));
  const disputes = openDisputes(state).filter(({ seat }) => seat === sender.seat);
  if (asked.size + disputes.length >= LIMITS.openRequests) {
    refuse('limit-reached', `You have ${LIMITS.openRequests} requests open. Wait for an answer, or withdraw one.`);
  }
}

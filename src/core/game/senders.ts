import { LIMITS } from '../rules/limits.ts';
import { forbid, refuse } from '../rules/refusal.ts';
import { activeSeats, type Prompt, type Sender, seatOf } from '../rules/table.ts';
import type { GameCommand } from './contract.ts';
import { type GameState, openDisputes } from './state.ts';

/** Who may send what. */

export const SERVER: Sender = { seat: 0, role: 'server' };

export function senderOf(state: GameState, seat: number, via?: number): Sender {
  const sender: Sender = seat === 0 ? SERVER : { seat, role: seatOf(state, seat).role };
  if (via !== undefined && (seatOf(state, via).role !== 'bot' || sender.role !== 'player')) {
    forbid('not-a-player', 'A bot can act as a player, and as nobody else.');
  }
  return sender;
}

export function mayUse(sender: Sender, { type, rule }: GameCommand): void {
  if (sender.role === 'server') {
    if (!rule.server && rule.who !== 'ledger')
      forbid('needs-seat', `${type} needs a seat’s token, not the operator key.`);
  } else if (rule.who === 'ledger') {
    forbid('gm-only', `Only the server appends ${type}.`);
  } else if (rule.who === 'gm' && sender.role !== 'gm') {
    forbid('gm-only', `Only a GM can use ${type}.`);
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

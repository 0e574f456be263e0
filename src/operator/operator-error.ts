import { StoreDamage } from '../store/errors.ts';

/** Why an operator's command cannot go on, in one line that says what to do. */
export class OperatorError extends Error {}

export interface Damage {
  readonly detail: string;
  /** The first entry that is known to be wrong. */
  readonly seq?: number;
}

/** One game is not as it was stored. The others may well be. */
export class GameDamage extends OperatorError implements Damage {
  constructor(
    game: string,
    readonly detail: string,
    readonly seq?: number,
    options?: ErrorOptions,
  ) {
    super(`Game ${game} is damaged. ${detail}`, options);
  }
}

/** The same error, but that the store's damage is put down to the game that was being read. */
export const inGame = (game: string, error: unknown): unknown =>
  error instanceof StoreDamage ? new GameDamage(game, error.message, error.seq, { cause: error }) : error;

/** For `catch`, in a command that goes on to the next game. Other errors pass. */
export function damageOf(error: unknown): Damage {
  if (error instanceof GameDamage) return { detail: error.detail, seq: error.seq };
  if (error instanceof StoreDamage) return { detail: error.message, seq: error.seq };
  throw error;
}

export type ProblemStatus = 400 | 401 | 403 | 404 | 405 | 409 | 412 | 413 | 422 | 429 | 500 | 503;

/** A request that failed for a reason other than the rules. `code` never changes. */
export class Problem extends Error {
  constructor(
    readonly status: ProblemStatus,
    readonly code: string,
    message: string,
    /** Seconds after which trying again may work. */
    readonly retryAfter?: number,
  ) {
    super(message);
  }
}

/** Also what a private game answers to outsiders. */
export const noSuchGame = (): Problem => new Problem(404, 'game-not-found', 'There is no such game, or it is private.');

export const noSuchEntry = (seq: number | string, last: number): Problem =>
  new Problem(404, 'entry-not-found', `There is no entry ${seq}; the last is ${last}.`);

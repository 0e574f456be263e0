/** `forbidden`: not the sender's to do. `invalid`: a field is wrong. `rules`: the game's state does not allow it. */
export type RefusalKind = 'forbidden' | 'invalid' | 'rules';

/** Why a command was not accepted. `message` is a sentence that a player can act on; `code` never changes. */
export class Refusal extends Error {
  constructor(
    readonly kind: RefusalKind,
    readonly code: string,
    message: string,
    /** Further members for the error's body, such as the entries that depend on a void's target. */
    readonly extra: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export function refuse(code: string, detail: string, extra?: Record<string, unknown>): never {
  throw new Refusal('rules', code, detail, extra);
}

export function forbid(code: string, detail: string): never {
  throw new Refusal('forbidden', code, detail);
}

export function invalid(field: string, problem: string): never {
  throw new Refusal('invalid', 'invalid-field', `${field}: ${problem}`, { errors: [{ field, detail: problem }] });
}

/** Runs a check, and returns its refusal as a value. */
export function attempt<T>(check: () => T): T | Refusal {
  try {
    return check();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

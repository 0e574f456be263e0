/** `forbidden`: not the sender's to do. `invalid`: a field is wrong. `rules`: the game's state does not allow it. */
export type RefusalKind = 'forbidden' | 'invalid' | 'rules';

/** A part of the API that a refusal names, so that each front door can call it what its own users see. */
export type Mention = { readonly command: string } | { readonly field: string } | { readonly switchOn: string };

export type Wording = readonly (string | Mention)[];

/** advice`A GM can add it with ${{ command: 'adjust' }}.` */
export const advice = (words: TemplateStringsArray, ...values: (string | number | Mention)[]): Wording =>
  words.flatMap((word, index) => {
    const value = values[index] ?? '';
    return [word, typeof value === 'number' ? String(value) : value];
  });

function forTheApi(part: string | Mention): string {
  if (typeof part === 'string') return part;
  if ('switchOn' in part) return `Send ${part.switchOn}: true`;
  return 'command' in part ? part.command : part.field;
}

/** What is wrong with one field. With any `code` but `invalid`, `detail` completes a sentence that the field begins. */
export interface FieldError {
  readonly field: string;
  readonly code: 'required' | 'wrong-type' | 'not-a-choice' | 'too-big' | 'too-small' | 'unknown-field' | 'invalid';
  readonly detail: string;
}

/** Why a command was not accepted. `message` is a sentence that a player can act on; `code` never changes. */
export class Refusal extends Error {
  /** `message`, in its parts. */
  readonly wording: Wording;

  constructor(
    readonly kind: RefusalKind,
    readonly code: string,
    detail: string | Wording,
    /** Further members for the error's body, such as the entries that depend on a void's target. */
    readonly extra: Record<string, unknown> = {},
  ) {
    const wording = typeof detail === 'string' ? [detail] : detail;
    super(wording.map(forTheApi).join(''));
    this.wording = wording;
  }
}

export function refuse(code: string, detail: string | Wording, extra?: Record<string, unknown>): never {
  throw new Refusal('rules', code, detail, extra);
}

export function forbid(code: string, detail: string | Wording): never {
  throw new Refusal('forbidden', code, detail);
}

export function invalid(field: string, detail: string, extra?: Record<string, unknown>): never {
  const errors: FieldError[] = [{ field, code: 'invalid', detail }];
  throw new Refusal('invalid', 'invalid-field', `${field}: ${detail}`, { errors, ...extra });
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

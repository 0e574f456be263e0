import { STATUS_CODES } from 'node:http';
import * as z from 'zod';
import { Refusal, type RefusalKind, type Wording } from '../core/rules/refusal.ts';
import type { Log } from '../ledger/log.ts';
import { Problem, type ProblemStatus } from '../ledger/problem.ts';
import { isStoreFailure, StoreDamage } from '../store/errors.ts';

export const problemView = z.looseObject({
  type: z.literal('about:blank'),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('Stable: match on this.'),
  detail: z.string().describe('A sentence to show to the player.'),
  errors: z
    .array(
      z.object({
        field: z.string(),
        code: z.string().optional().describe('With invalid-field.'),
        detail: z.string(),
        line: z.int().optional().describe('Of a rulebook’s YAML text, from 1.'),
        matches: z.array(z.string()).optional().describe('In a rulebook: the nearest names.'),
      }),
    )
    .optional()
    .describe('With invalid-field and invalid-rulebook.'),
});

/** An error as every front door shows it. */
export interface ProblemDetails {
  readonly status: ProblemStatus;
  readonly code: string;
  readonly detail: string;
  /** A refusal's detail in parts, so that a door can name commands and fields in its own words. */
  readonly wording?: Wording;
  readonly retryAfter?: number;
  readonly extra?: Readonly<Record<string, unknown>>;
}

const STATUS_OF: Readonly<Record<RefusalKind, ProblemStatus>> = { forbidden: 403, rules: 409, invalid: 422 };

/** Logs what was not expected, and tells the caller nothing of it. */
export function problemOf(error: unknown, log: Log): ProblemDetails {
  if (error instanceof Refusal) {
    const { kind, code, message: detail, wording, extra } = error;
    return { status: STATUS_OF[kind], code, detail, wording, extra };
  }
  if (error instanceof Problem) {
    return { status: error.status, code: error.code, detail: error.message, retryAfter: error.retryAfter };
  }
  log.error('request failed', error);
  if (error instanceof StoreDamage) {
    const detail = 'Part of this game is damaged on the server. Its operator can find out more with the check command.';
    return { status: 500, code: 'game-damaged', detail };
  }
  if (!isStoreFailure(error)) return { status: 500, code: 'internal', detail: 'Something went wrong on our side.' };
  const detail =
    'The store did not answer or is full, so a command may or may not be stored. Repeat it with the same Idempotency-Key.';
  return { status: 503, code: 'store-unavailable', detail, retryAfter: 1 };
}

/** RFC 9457. */
export function problemBody({ status, code, detail, extra }: ProblemDetails): z.infer<typeof problemView> {
  return { type: 'about:blank', title: STATUS_CODES[status] as string, status, code, detail, ...extra };
}

export function problemResponse(problem: ProblemDetails, more: HeadersInit = {}): Response {
  const { status, retryAfter } = problem;
  const headers = new Headers(more);
  headers.set('Content-Type', 'application/problem+json');
  if (retryAfter !== undefined) headers.set('Retry-After', String(retryAfter));
  if (status === 401) headers.set('WWW-Authenticate', 'Bearer');
  return new Response(JSON.stringify(problemBody(problem)), { status, headers });
}

import { ApiError } from '../client/transport.ts';
import { SetupError } from '../local/setup-error.ts';
import { OperatorError } from '../operator/operator-error.ts';
import { StoreDamage, StoreFailure } from '../store/errors.ts';

export interface ProblemDetails {
  /** The API's own code where there is one; otherwise `failed`, or `crashed` for a fault of this program. */
  readonly code: string;
  readonly detail: string;
}

/** An error as the person at the terminal is told of it. */
export function problemOf(error: unknown): ProblemDetails {
  if (error instanceof ApiError) return { code: String(error.code), detail: error.message };
  if (error instanceof SetupError || error instanceof OperatorError) return { code: 'failed', detail: error.message };
  if (error instanceof StoreDamage) return { code: 'failed', detail: `The store is damaged: ${error.message}` };
  if (error instanceof StoreFailure) return { code: 'failed', detail: `The store failed: ${error.message}` };
  if (error instanceof Error && 'syscall' in error) return { code: 'failed', detail: error.message };
  return { code: 'crashed', detail: String(error) };
}

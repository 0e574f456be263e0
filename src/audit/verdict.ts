import * as z from 'zod';

export const checkSchema = z.enum([
  'checkpoint',
  'keys',
  'form',
  'order',
  'edition',
  'time',
  'counter',
  'proof',
  'dice',
  'replay',
  'note',
  'reveal',
  'pin',
]);

export const faultSchema = z.object({
  check: checkSchema,
  seq: z.int().optional().describe('The first entry that can be blamed, if any can.'),
  detail: z.string(),
});

export type Check = z.infer<typeof checkSchema>;
export type Fault = z.infer<typeof faultSchema>;

export interface Verified {
  readonly verdict: 'verified';
  readonly detail: string;
  readonly game: string;
  readonly name: string;
  readonly entries: number;
  /** Rolls whose proof was checked: the open and the revealed. */
  readonly rolls: number;
  /** Secret rolls, of which only the counter can be checked until they are revealed. */
  readonly unrevealed: number;
  readonly pins: number;
  /** Each edition of the rules that the game was played by, with its first entry. */
  readonly editions: readonly { readonly v: number; readonly seq: number }[];
  /** Each time that it was put back from a backup, and so dealt new dice. */
  readonly restores: readonly { readonly seq: number; readonly at: string; readonly backupAt: string }[];
  /** Foes whose hit points are still sealed. */
  readonly sealedFoes: number;
}

export interface Tampered extends Fault {
  readonly verdict: 'tampered';
}

/** The data cannot be judged. That is never a sign of tampering. */
export interface Unverifiable {
  readonly verdict: 'unverifiable';
  readonly reason: 'unreadable' | 'newer' | 'incomplete' | 'restored';
  readonly detail: string;
}

export type Verdict = Verified | Tampered | Unverifiable;

export const tampered = (fault: Fault): Tampered => ({ verdict: 'tampered', ...fault });

export const unverifiable = (reason: Unverifiable['reason'], detail: string): Unverifiable => ({
  verdict: 'unverifiable',
  reason,
  detail,
});

import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Failure } from '../../problems.ts';
import { detailOf } from '../error-page.tsx';
import { type Control, controlAt } from './control.ts';

export interface Fault {
  readonly control: Control;
  readonly detail: string;
}

/** A refusal's faults, each with the control that it came from. */
export function faultsOf(form: Control, extra: Failure['extra']): Fault[] {
  const errors = (extra?.errors ?? []) as { field: string; detail: string }[];
  return errors.map(({ field, detail }) => {
    const control = controlAt(form, field.split('.'));
    const unchosen = control.blank && (control.widget === 'choice' || control.widget === 'union');
    return { control, detail: unchosen && detail === 'is required' ? 'needs a choice' : detail };
  });
}

export const byName = (faults: readonly Fault[]): Map<string, string> =>
  new Map(faults.map(({ control, detail }) => [control.name, detail]));

/** "Name is required", or "Dice: …" before a sentence of its own. */
export function faultText({ control: { label }, detail }: Fault): string {
  if (label === '') return detail;
  return /^(is|must|needs|has|does) /.test(detail) ? `${label} ${detail}.` : `${label}: ${detail}`;
}

interface RefusedProps {
  readonly failure?: Failure;
  readonly faults?: readonly Fault[];
}

/** Why a form came back. */
export function Refused({ failure, faults = [] }: RefusedProps): JSX.Element | null {
  if (!failure) return null;
  return (
    <div class="notice bad refused" role="alert">
      <strong>{failure.status >= 500 ? 'That may not have gone through' : 'Nothing was recorded'}</strong>
      {faults.length === 0 ? <p>{detailOf(failure)}</p> : faults.map((fault) => <p>{faultText(fault)}</p>)}
    </div>
  );
}

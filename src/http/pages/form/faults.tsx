import type { JSX } from 'hono/jsx/jsx-runtime';
import type { ProblemDetails } from '../../problems.ts';
import { detailOf } from '../error-page.tsx';
import { type Control, controlAt } from './control.ts';

export interface Fault {
  readonly control: Control;
  readonly detail: string;
}

const MISSING: readonly string[] = ['is required', 'must have at least 1 item'];
const CHOSEN: readonly Control['widget'][] = ['choice', 'union', 'ticks'];

/** A refusal's faults, each with the control that it came from. */
export function faultsOf(form: Control, extra: ProblemDetails['extra']): Fault[] {
  const errors = (extra?.errors ?? []) as { field: string; detail: string }[];
  return errors.map(({ field, detail }) => {
    const control = controlAt(form, field.split('.'));
    if (!control.blank || !MISSING.includes(detail)) return { control, detail };
    return { control, detail: CHOSEN.includes(control.widget) ? 'needs a choice' : 'is required' };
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
  readonly problem?: ProblemDetails;
  readonly faults?: readonly Fault[];
}

/** Why a form came back. */
export function Refused({ problem, faults = [] }: RefusedProps): JSX.Element | null {
  if (!problem) return null;
  return (
    <div class="notice bad refused" role="alert">
      <strong>{problem.status >= 500 ? 'That may not have gone through' : 'Nothing was recorded'}</strong>
      {faults.length === 0 ? <p>{detailOf(problem)}</p> : faults.map((fault) => <p>{faultText(fault)}</p>)}
    </div>
  );
}

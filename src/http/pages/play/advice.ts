import type { Mention, Wording } from '../../../core/rules/refusal.ts';
import { labelOf } from '../form/labels.ts';
import { titleOfType } from './titles.ts';

function onThePage(part: string | Mention): string {
  if (typeof part === 'string') return part;
  if ('switchOn' in part) return `Tick “${labelOf(part.switchOn)}”`;
  return `“${'command' in part ? titleOfType(part.command) : labelOf(part.field)}”`;
}

/** A refusal's sentence, with commands and fields called what their forms call them. */
export const adviceOf = (wording: Wording): string => wording.map(onThePage).join('');

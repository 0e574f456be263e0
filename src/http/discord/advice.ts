import type { Mention } from '../../core/rules/refusal.ts';
import type { ProblemDetails } from '../problems.ts';
import { optionName } from './fields.ts';

function inDiscord(part: string | Mention): string {
  if (typeof part === 'string') return part;
  if ('switchOn' in part) return `Add ${optionName(part.switchOn)}:True`;
  return 'command' in part ? `/${part.command}` : optionName(part.field);
}

/** A refusal's sentence, with commands and fields as they are typed in Discord. */
export const adviceOf = ({ detail, wording = [detail] }: ProblemDetails): string => wording.map(inDiscord).join('');

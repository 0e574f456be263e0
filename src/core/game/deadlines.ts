import type { Fields, Prompt, Table } from '../rules/table.ts';
import type { GamePrompt } from './contract.ts';

export const hoursAfter = (time: string, hours: number): string =>
  new Date(Date.parse(time) + hours * 3_600_000).toISOString();

/** When a prompt that opens now falls due, if the house rules give prompts a deadline. */
function deadlineFrom(houseRules: Fields, now: string): string | undefined {
  const hours = houseRules.answerWithinHours;
  return typeof hours === 'number' ? hoursAfter(now, hours) : undefined;
}

/** The same for this prompt. A reaction that a player asked for has none, or its default would grant it unseen. */
export function deadlineOf(rule: GamePrompt, { by }: Prompt, houseRules: Fields, now: string): string | undefined {
  return by !== undefined && rule.urgency === 'reaction' ? undefined : deadlineFrom(houseRules, now);
}

/** For each prompt that has a deadline, the one that it would get if it opened now. Undefined if none has. */
export function deadlinesAfresh(
  { prompts, houseRules }: Table,
  now: string,
): Record<string, string | null> | undefined {
  const timed = prompts.filter(({ deadline }) => deadline !== undefined);
  const deadline = deadlineFrom(houseRules, now) ?? null;
  return timed.length > 0 ? Object.fromEntries(timed.map(({ id }) => [id, deadline])) : undefined;
}

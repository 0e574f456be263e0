import type { Proposal, Sheet } from './sheet.ts';

/** A GM sets the whole list of Facts, so which of them were edited, rather than dropped or added, is worked out. */

/** The share of the longer text that the two have in common at their starts and ends. */
function likeness(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start += 1;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end += 1;
  return (start + end) / Math.max(a.length, b.length);
}

/**
 * From each Fact that was edited to its new text. A new Fact is an edit of the dropped one that it is most like, if
 * half of it is the same. In a list that kept its length, it is otherwise an edit of the one whose place it took.
 */
function edits(before: readonly string[], after: readonly string[]): Map<string, string> {
  const dropped = before.filter((fact) => !after.includes(fact));
  const added = after.filter((fact) => !before.includes(fact));
  const candidates = dropped
    .flatMap((from) => added.map((to) => ({ from, to, alike: likeness(from, to) })))
    .filter(
      ({ from, to, alike }) => alike >= 0.5 || (before.length === after.length && after[before.indexOf(from)] === to),
    )
    .sort((a, b) => b.alike - a.alike);
  const found = new Map<string, string>();
  for (const { from, to } of candidates) if (!found.has(from) && ![...found.values()].includes(to)) found.set(from, to);
  return found;
}

/** The sheet's votes, open and decided, each now about its Fact as that was edited. */
export function votesAfterEdit(sheet: Sheet, was: Sheet): Partial<Sheet> {
  const edited = edits(was.facts, sheet.facts);
  const follow = <P extends Proposal>(votes: P[]): P[] =>
    votes.map((vote) => ({ ...vote, fact: edited.get(vote.fact) ?? vote.fact }));
  if (edited.size === 0) return {};
  return {
    votes: follow(sheet.votes),
    approvedFacts: follow(sheet.approvedFacts),
    rejectedFacts: follow(sheet.rejectedFacts),
  };
}

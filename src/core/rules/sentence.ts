/** A piece of a sentence. Every piece is plain text: each renderer escapes all of it, ours and the users' alike. */
export type Part = string | { strong: string } | { caster: string } | { seat: number };

/** Words that are not yet in any markup, with casters and seats still as ids. Empty means nothing to say. */
export type Sentence = readonly Part[];

/** What seat 0 is called. */
export const SERVER_NAME = 'The server';

export const casterName = (caster: string): Part => ({ caster });
export const seatName = (seat: number): Part => ({ seat });
export const strong = (text: string | number): Part => ({ strong: String(text) });

/** say`${casterName(id)} rests.` */
export function say(words: TemplateStringsArray, ...values: (Part | Sentence | number)[]): Sentence {
  return words
    .flatMap((word, index) => {
      const value = values[index] ?? '';
      return [word, typeof value === 'number' ? String(value) : value].flat();
    })
    .filter((part) => part !== '');
}

/** "A", "A and B", "A, B and C". */
export function listOf(items: readonly (Part | Sentence)[]): Sentence {
  return items.flatMap((item, index) => {
    const joint = index === items.length - 1 ? ' and ' : ', ';
    return index === 0 ? item : [joint, item].flat();
  });
}

/** "1 die", "3 dice". */
export const counted = (count: number, one: string, many: string = `${one}s`): string =>
  `${count} ${count === 1 ? one : many}`;

/** A label in quotation marks. Its own become single ones, so that it cannot seem to end early and go on as a result. */
export const quoted = (label: string): string => `“${label.replace(/[“„‟]/g, '‘').replace(/[”″"＂]/g, '’')}”`;

import unhomoglyph from 'unhomoglyph';
import type { Named } from '../core/rules/contract.ts';
import { refuse } from '../core/rules/refusal.ts';
import { SERVER_NAME } from '../core/rules/sentence.ts';
import { nameKey, remembered } from './names.ts';

/** A new name must mean who it seems to: it may not pass for an id, for another name or for the server. */

const SEAT_ID = /^\d+$/;
const ITEM_ID = /^[a-z]_\d+(_\d+)?$/;

/** The kinds of name that a sentence can start with. */
const SPEAKERS: readonly string[] = ['seat', 'caster-name', 'foe-name'];

/**
 * The same for texts that Unicode's table of confusables says look alike, but for its rule that “m” is “rn”: Amie and
 * Arnie may sit at one table.
 */
function skeleton(name: string): string {
  const letters = [...name.normalize('NFKD').replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '')];
  return letters.map((letter) => unhomoglyph(letter).replace(/^rn$/, 'm')).join('');
}

const looksOf = remembered((name) => ({
  plain: /^[ -~]*$/.test(name),
  ways: [skeleton(name), skeleton(name).toLowerCase(), skeleton(name.toLowerCase())],
}));

/** Names match in any case, so a letter of another script misleads in any case too. A plain “L” does not pass for “1”. */
function lookAlike(a: string, b: string): boolean {
  const [one, other] = [looksOf(a), looksOf(b)];
  return one.plain && other.plain
    ? one.ways[0] === other.ways[0]
    : one.ways.some((look, way) => look === other.ways[way]);
}

export function checkNewName(known: readonly Named[], kind: string, name: string): void {
  if ((kind === 'seat' ? SEAT_ID : ITEM_ID).test(nameKey(name))) {
    refuse('misleading-name', `“${name}” reads as an id. Choose another name.`);
  }
  if (SPEAKERS.includes(kind) && (nameKey(name) === nameKey(SERVER_NAME) || lookAlike(name, SERVER_NAME))) {
    refuse('misleading-name', `“${name}” would pass for the server. Choose another name.`);
  }
  const like = known.find((other) => lookAlike(name, other.name));
  if (like) refuse('misleading-name', `“${name}” looks like “${like.name}”, in other letters. Choose another name.`);
}

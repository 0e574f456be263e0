import { isPin, readLink } from '../proof/link.ts';
import { type Unverifiable, unverifiable } from './verdict.ts';

/** The pins that links hold, by seq, or why the links cannot be checked against this game. */
export function pinsOf(links: readonly string[], game: string, size: number): Map<number, string[]> | Unverifiable {
  const pins = new Map<number, string[]>();
  for (const text of links) {
    const link = readLink(text);
    const shown = `“${text.replace(/#.*/s, '').slice(0, 200)}”`;
    if (link?.seq === undefined || link.pin === undefined) {
      return unverifiable('unreadable', `${shown} is not a pinned link, which ends in /g/<game>/<entry>?r=<pin>.`);
    }
    if (!isPin(link.pin)) return unverifiable('unreadable', `The pin in ${shown} is not 22 characters: is it cut off?`);
    if (link.game !== game) return unverifiable('incomplete', `${shown} is a link to another game than this one.`);
    if (link.seq >= size) {
      return unverifiable('incomplete', `A link pins entry ${link.seq}, but the export ends at ${size - 1}.`);
    }
    pins.set(link.seq, [...(pins.get(link.seq) ?? []), link.pin]);
  }
  return pins;
}

import { nameKey } from '../names.ts';
import { FIFTH_EDITION } from './bundled/fifth-edition.ts';
import { FIFTH_EDITION_SPELLS, PRINTED_NAMES } from './bundled/fifth-edition-spells.ts';
import { DICE_POOL, MANA } from './bundled/small-books.ts';

/** The bundled books. A game stores its own copy, so these can be corrected at any time. */

export interface BundledBook {
  /** What a request calls it. */
  readonly id: string;
  /** The `name` in its text. A game's book of this name has its library. */
  readonly name: string;
  readonly summary: string;
  readonly yaml: string;
  readonly library?: {
    readonly credit: string;
    /** A header of `name`, `classes` and fields of a spell, and a row for each spell. */
    readonly csv: string;
    readonly otherNames: Readonly<Record<string, string>>;
  };
}

export const BUNDLED_BOOKS: readonly BundledBook[] = [
  {
    id: '5e',
    name: 'Fifth edition spellcasting',
    summary: 'Spell slots, concentration, rests and metamagic, with the 319 spells of SRD 5.1.',
    yaml: FIFTH_EDITION,
    library: {
      credit:
        'The spells are those of the System Reference Document 5.1 by Wizards of the Coast LLC (CC BY 4.0), by way of 5e-bits/5e-database (MIT).',
      csv: FIFTH_EDITION_SPELLS,
      otherNames: PRINTED_NAMES,
    },
  },
  { id: 'mana', name: 'Mana and mishaps', summary: 'Pay mana and roll 2d6. A short book to copy from.', yaml: MANA },
  {
    id: 'dice-pool',
    name: 'Threads and strain',
    summary: 'Roll a pool of d6 and count the hits. A short book to copy from.',
    yaml: DICE_POOL,
  },
];

export const bundledBook = (typed: string): BundledBook | undefined =>
  BUNDLED_BOOKS.find(({ id, name }) => [id, nameKey(name)].includes(nameKey(typed)));

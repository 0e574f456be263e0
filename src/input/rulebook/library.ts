import type { Named } from '../../core/rules/contract.ts';
import type { Fields } from '../../core/rules/table.ts';
import { matching, nameKey, nearest } from '../names.ts';
import { BUNDLED_BOOKS, type BundledBook } from './shelf.ts';

/** The spells that come with a bundled book. */

export interface LibrarySpell {
  readonly name: string;
  /** What the printed game calls it, if that differs. */
  readonly otherName?: string;
  readonly classes: readonly string[];
  /** Those that differ from the bundled book's defaults, and `level`. */
  readonly fields: Readonly<Record<string, number | boolean | string>>;
}

export interface Library {
  readonly credit: string;
  /** In the order of their names. */
  readonly spells: readonly LibrarySpell[];
  readonly classes: readonly string[];
  /** Each spell under each of its names. */
  readonly names: readonly (Named & { readonly spell: LibrarySpell })[];
}

const cellValue = (cell: string): number | boolean | string =>
  cell === 'yes' ? true : /^\d+$/.test(cell) ? Number(cell) : cell;

function read({ credit, csv, otherNames }: NonNullable<BundledBook['library']>): Library {
  const [header = [], ...rows] = csv
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const spells = rows.map((row): LibrarySpell => {
    const cells = row.flatMap((cell, column) => (cell === '' ? [] : [[header[column], cellValue(cell)]]));
    const { name, classes = '', ...fields } = Object.fromEntries(cells);
    return { name, otherName: otherNames[name], classes: classes.split(' ').filter(Boolean), fields };
  });
  return {
    credit,
    spells,
    classes: [...new Set(spells.flatMap(({ classes }) => classes))].sort(),
    names: spells.flatMap((spell) =>
      [spell.name, ...(spell.otherName ? [spell.otherName] : [])].map((name) => ({ id: name, name, spell })),
    ),
  };
}

/** Read on first use: most requests need none. */
const libraries = new Map<string, Library>();

/** The library of a game's book: that of the bundled book with the same `name`. */
export function libraryOf(rulebook: Fields | undefined): Library | undefined {
  const bundled = BUNDLED_BOOKS.find(({ name }) => nameKey(name) === nameKey(String(rulebook?.name)));
  if (!bundled?.library) return undefined;
  const library = libraries.get(bundled.id) ?? read(bundled.library);
  libraries.set(bundled.id, library);
  return library;
}

/** The spell that a name means, with that name as the library spells it. */
export const findSpell = ({ names }: Library, typed: string): Library['names'][number] | undefined =>
  matching(names, typed)[0];

export interface Search {
  /** Any part of either name. */
  readonly text?: string;
  readonly class?: string;
  readonly level?: number;
}

/** Those whose names start with the text come first. */
export function searchSpells({ names }: Library, { text = '', ...only }: Search): LibrarySpell[] {
  const key = nameKey(text);
  const found = names.filter(
    ({ name, spell: { classes, fields } }) =>
      nameKey(name).includes(key) &&
      (!only.class || classes.includes(nameKey(only.class))) &&
      (only.level === undefined || fields.level === only.level),
  );
  return [...new Set(nearest(found, text, found.length).map(({ spell }) => spell))];
}

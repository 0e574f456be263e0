import type { JsonSchema } from '../../core/game/json-schema.ts';
import { nameKey } from '../names.ts';

/** Which of a spell's fields a column holds, by its header. */

export type SpellFields = Readonly<Record<string, JsonSchema>>;

export interface Column {
  readonly index: number;
  readonly header: string;
  readonly field: string;
  /** Of two columns for one field, the lower is used. */
  readonly rank: number;
}

/** "Spell Name", "spell_name" and "Spell name:" are one. So are "Range" and "Range (m)". */
export const keyOf = (text: string): string =>
  nameKey(text.replace(/\([^()]*\)\s*$/, '')).replace(/[^\p{L}\p{N}]/gu, '');

const NAME_HEADERS = [['spellname'], ['name', 'spell'], ['title', 'spelltitle', 'spells', 'spellnames', 'names']];

const SHORT_FORMS = new Map(
  Object.entries({ lvl: 'level', lv: 'level', conc: 'concentration', prep: 'prepared', savingthrow: 'save' }),
);

function meaningOf(header: string, fields: SpellFields): Pick<Column, 'field' | 'rank'> | undefined {
  const key = keyOf(header);
  if (key === '') return undefined;
  const bare = key.replace(/^spell|^is/, '');
  const others = Object.keys(fields).filter((field) => field !== 'name');
  const field =
    others.find((one) => keyOf(one) === key) ?? others.find((one) => keyOf(fields[one]?.title ?? '') === key);
  if (field) return { field, rank: 0 };
  const rank = NAME_HEADERS.findIndex((headers) => headers.includes(key));
  if (rank >= 0) return { field: 'name', rank };
  const loose = others.find((one) => keyOf(one) === (SHORT_FORMS.get(bare) ?? bare));
  return loose === undefined ? undefined : { field: loose, rank: key.startsWith('spell') ? 0 : 1 };
}

/** A field has two only if neither header is plainer than the other. */
export function columnsOf(headers: readonly string[], fields: SpellFields): Column[] {
  const all = headers.flatMap((header, index) => {
    const meaning = meaningOf(header, fields);
    return meaning ? { index, header, ...meaning } : [];
  });
  return all.filter(({ field, rank }) => !all.some((other) => other.field === field && other.rank < rank));
}

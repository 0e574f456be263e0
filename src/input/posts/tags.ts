/** The tags that a post is read by, in BBCode's square brackets or HTML's angled ones. */

export type TagKind = 'quote' | 'code' | 'spoiler' | 'roll' | 'hidden-roll';

const NAMES: Readonly<Record<string, Partial<Record<TagKind, string>>>> = {
  '[': {
    quote: 'quote',
    code: 'code icode codebox php html pre noparse nobbc plain',
    spoiler: 'spoiler spoilers ispoiler spoil sblock details hide hidden private secret whisper',
    roll: 'roll dice',
    'hidden-roll': 'gmroll hiddenroll secretroll privateroll blindroll hiddendice secretdice',
  },
  '<': { quote: 'blockquote', code: 'code pre', spoiler: 'details' },
};

/** By a tag's bracket and name, as in `[quote`. */
export const TAG_KINDS: ReadonlyMap<string, TagKind> = new Map(
  Object.entries(NAMES).flatMap(([bracket, kinds]) =>
    Object.entries(kinds).flatMap(([kind, names]) => names.split(' ').map((name) => [bracket + name, kind as TagKind])),
  ) as [string, TagKind][],
);

const namesIn = (bracket: string): string =>
  Object.values(NAMES[bracket] ?? {})
    .join(' ')
    .replaceAll(' ', '|');

const GAP = '[^\\S\\n]{0,8}';
const named = (bracket: string): string => `${GAP}/?${GAP}(?:${namesIn(bracket)})`;

/** Every repeat in it is bounded, so a search takes time by the length of the text. A tag that runs on ends at its name. */
export const TAG = `\\[${named('[')}(?=[\\]=:\\s])(?:[^\\]\\n]{0,300}\\])?|<${named('<')}(?=[>\\s])(?:[^>\\n]{0,300}>)?`;

const LIVE = new RegExp(`\\\\?(?:\\[(?=\\\\?\\[|${named('[')}\\b)|<(?=${named('<')}\\b|!--))`, 'gi');

/** Text in which no tag or double bracket is left for a post to be read by: each opens with its full-width form. */
export const defused = (text: string): string => text.replace(LIVE, (live) => (live.endsWith('[') ? '［' : '＜'));

import { canonical, utf8 } from './bytes.ts';
import type { Entry } from './entry.ts';
import { leafHash } from './tree.ts';

/** The hash under which an entry is in the tree. */
export const entryLeaf = (entry: Entry): Uint8Array => leafHash(utf8(canonical(entry)));

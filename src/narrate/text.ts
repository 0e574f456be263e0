import { rulesOf } from '../core/game/rules.ts';
import type { GameState } from '../core/game/state.ts';
import type { Entry } from '../core/proof/entry.ts';
import { render } from './markup.ts';
import { storyOf } from './story.ts';

/** What happened in an entry, in plain words. `state` gives the names, and may be any state from that entry on. */
export const entryText = (state: GameState, entry: Entry): string => render(storyOf(rulesOf(state), entry), state);

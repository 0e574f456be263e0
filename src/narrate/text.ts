import { rulebookOf } from '../game/rulebook.ts';
import type { GameState } from '../game/state.ts';
import type { Entry } from '../proof/entry.ts';
import { render } from './markup.ts';
import { storyOf } from './story.ts';

/** What happened in an entry, in plain words. `state` gives the names, and may be any state from that entry on. */
export const entryText = (state: GameState, entry: Entry): string =>
  render(storyOf(rulebookOf(state.ruleset), entry), state);

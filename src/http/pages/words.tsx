import type { JSX } from 'hono/jsx/jsx-runtime';
import type { GameState } from '../../core/game/state.ts';
import type { Sentence } from '../../core/rules/sentence.ts';
import { hasRightToLeft } from '../../core/rules/sentence.ts';
import { oneLine, wordsOf } from '../../narrate/markup.ts';

/** A sentence as HTML. Users' text is isolated, so that what is in a right-to-left script cannot reorder the words around it. */
export const Words = ({ sentence, state }: { sentence: Sentence; state: GameState }): JSX.Element => (
  <>
    {sentence.map((part) => {
      const words = wordsOf(part, state);
      const shown = hasRightToLeft(words) ? oneLine(words) : words;
      if (typeof part === 'string') return shown;
      return 'strong' in part ? <strong>{shown}</strong> : <bdi>{shown}</bdi>;
    })}
  </>
);

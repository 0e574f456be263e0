import type { JSX } from 'hono/jsx/jsx-runtime';
import type { GameState } from '../../core/game/state.ts';
import type { Sentence } from '../../core/rules/sentence.ts';
import { wordsOf } from '../../narrate/markup.ts';

/** A sentence as HTML. Names are isolated, so that one in a right-to-left script cannot reorder the words around it. */
export const Words = ({ sentence, state }: { sentence: Sentence; state: GameState }): JSX.Element => (
  <>
    {sentence.map((part) => {
      if (typeof part === 'string') return part;
      return 'strong' in part ? <strong>{part.strong}</strong> : <bdi>{wordsOf(part, state)}</bdi>;
    })}
  </>
);

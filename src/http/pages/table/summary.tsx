import type { JSX } from 'hono/jsx/jsx-runtime';
import { type Format, MARKUPS } from '../../../narrate/markup.ts';
import { summaryOf } from '../../../narrate/summary.ts';
import { publicState, type ShownState, type ShownVisit } from '../../../present/state.ts';
import { CopyButton } from '../copy.tsx';

const FORMATS = { bbcode: 'BBCode', markdown: 'Markdown', text: 'Text' };

export function Summary({ visit, state }: { visit: ShownVisit; state: ShownState }): JSX.Element {
  const shown = publicState(visit.game, state);
  const texts = Object.entries(FORMATS).map(([format, name]) => ({
    name,
    text: summaryOf(shown, MARKUPS[format as Format]),
  }));
  return (
    <section class="card summary">
      <h2 class="eyebrow">Copy the round’s summary</h2>
      <p class="actions">
        {texts.map(({ name, text }) => (
          <CopyButton text={text} label={name} name={`Copy the summary as ${name}`} quiet />
        ))}
      </p>
      <details>
        <summary>Show the text</summary>
        {texts.map(({ name, text }) => (
          <label>
            {name}
            <textarea readonly rows={6}>
              {text}
            </textarea>
          </label>
        ))}
      </details>
    </section>
  );
}

import type { JSX } from 'hono/jsx/jsx-runtime';
import { check } from '../../../core/game/execute.ts';
import { rulesOf } from '../../../core/game/rules.ts';
import { attempt, Refusal } from '../../../core/rules/refusal.ts';
import type { Ledger } from '../../../ledger/ledger.ts';
import { isOffered } from '../../../present/offered.ts';
import { snippetFor } from '../../../present/past.ts';
import type { ShownMoment } from '../../../present/state.ts';
import { formPath, gamePath } from '../paths.ts';
import { canRewind } from '../play/amend.tsx';

const ACTIONS = {
  dispute: 'Dispute',
  rule: 'Make a ruling',
  reveal: 'Reveal',
  amend: 'Amend',
  void: 'Void',
  redact: 'Redact the note',
} as const;

const SNIPPETS = { bbcode: 'BBCode', markdown: 'Markdown' } as const;

/** Whether to offer a command. A void, an amendment or a reveal needs more than this page has read, so its form has the last word. */
function offered({ game: { state }, viewer, entry }: ShownMoment, type: string): boolean {
  const { seq } = entry;
  const { seat, role } = viewer;
  const passes = (test: () => unknown): boolean => !(attempt(test) instanceof Refusal);
  if (!seat || !isOffered(state, type)) return false;
  if (type === 'void' || type === 'amend') return role === 'gm' && canRewind(state, entry, type);
  if (type === 'reveal') {
    return role === 'gm' && entry.command.type === 'secret-roll' && !state.revealed[seq] && !state.redacted[seq];
  }
  const occasion = { seat, now: state.at, earlier: { entries: [entry] } };
  return passes(() => check(rulesOf(state), state, { type, entry: seq }, occasion));
}

export function Actions({ ledger, moment, link }: { ledger: Ledger; moment: ShownMoment; link: string }): JSX.Element {
  const { game, viewer, entry } = moment;
  const actions = Object.entries(ACTIONS).filter(([type]) => offered(moment, type));
  const snippets = (['bbcode', 'markdown'] as const).map((format) => ({
    name: SNIPPETS[format],
    text: snippetFor(ledger, [moment], format),
  }));
  return (
    <section class="card share">
      <h2>Copy for your post</h2>
      <p class="actions copy">
        {[...snippets, { name: 'Link', text: link }].map(({ name, text }, index) => (
          <button
            type="button"
            class={index < snippets.length ? 'small' : 'small quiet'}
            aria-label={`Copy ${name}`}
            data-copy={text}
          >
            {name}
          </button>
        ))}
      </p>
      <details class="aside">
        <summary>Show the text</summary>
        {snippets.map(({ name, text }) => (
          <label>
            {name}
            <textarea readonly rows={5}>
              {text}
            </textarea>
          </label>
        ))}
      </details>
      {actions.length > 0 && (
        <p class="actions aside">
          {actions.map(([type, label]) => (
            <a class="button quiet small" href={formPath(game.id, type, { entry: entry.seq })}>
              {label}
            </a>
          ))}
        </p>
      )}
      {!viewer.seat && !game.state.closed && (
        <p class="aside">
          Something wrong? <a href={gamePath(game.id, 'join')}>Sign in</a> to dispute it.
        </p>
      )}
    </section>
  );
}

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { newGameSchema } from '../../../core/game/create.ts';
import { jsonSchemaOf } from '../../../core/game/json-schema.ts';
import { allRules } from '../../../core/game/rules.ts';
import type { BookError } from '../../../input/rulebook/read.ts';
import { BUNDLED_BOOKS } from '../../../input/rulebook/shelf.ts';
import { type Created, createGame } from '../../../ledger/create.ts';
import type { ProblemDetails } from '../../problems.ts';
import type { Services } from '../../services.ts';
import { Flaws } from '../book/flaws.tsx';
import { ShownOnce } from '../copy.tsx';
import { buildForm, plainSource } from '../form/build.ts';
import { byName, complaintsOf, Refused } from '../form/complaints.tsx';
import type { ControlOf } from '../form/control.ts';
import { type Draft, textIn } from '../form/draft.ts';
import { Fields } from '../form/fields.tsx';
import { AS_TYPED, FormFeedback } from '../form/inputs.tsx';
import { keyIn, readForm } from '../form/post.ts';
import { Layout, pageResponse } from '../layout.tsx';
import { formPath, gamePath } from '../paths.ts';
import { seatCookie } from '../session.ts';
import { LinkForm } from './join.tsx';
import { OperatorKey, operatorFailure, operatorIn } from './operator-key.tsx';

const PROMISES = [
  ['It knows the rules', 'Every cast, recovery and rest is checked against the sheet, and you see the odds first.'],
  [
    'Its dice can be proved',
    'Each roll has a link to paste in your post. Whoever opens it checks it in their own browser.',
  ],
  ['It forgets nothing', 'Entries are only ever added. A mistake is voided in the open, and stays on the record.'],
] as const;

const formOf = (draft: Draft): ControlOf<'group'> =>
  buildForm(jsonSchemaOf(newGameSchema.omit({ houseRules: true, rulebook: true })), plainSource(draft));

interface System {
  /** A ruleset's id and, after a colon, a bundled book's. */
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly own?: true;
}

const OWN = {
  title: 'Your own rulebook',
  summary: 'Any other system, described in one YAML file.',
  own: true,
} as const;

const systems = (): System[] =>
  allRules().flatMap(({ ruleset: { id, title, summary, withBook } }): System[] => {
    if (!withBook) return [{ id, title, summary }];
    const bundled = BUNDLED_BOOKS.map((book) => ({ id: `${id}:${book.id}`, title: book.name, summary: book.summary }));
    return [...bundled, { id, ...OWN }];
  });

function bodyOf(draft: Draft): unknown {
  const chosen = textIn(draft, 'ruleset');
  const [ruleset, bundled] = chosen.split(':');
  const rulebook = systems().find(({ id }) => id === chosen)?.own ? textIn(draft, 'rulebook') : bundled;
  return { ...(formOf(draft).value as object), ruleset, ...(rulebook && { rulebook }) };
}

function NewGame({ draft, problem }: { draft: Draft; problem?: ProblemDetails }): JSX.Element {
  const form = formOf(draft);
  const flaws = problem?.code === 'invalid-rulebook' ? (problem.extra?.errors as BookError[]) : undefined;
  const complaints = flaws ? [] : complaintsOf(form, problem?.extra);
  const book = textIn(draft, 'rulebook');
  const chosen = textIn(draft, 'ruleset') || allRules()[0]?.ruleset.id;
  const fields = (...keys: string[]): JSX.Element => (
    <Fields controls={form.parts.filter(({ key }) => keys.includes(key))} />
  );
  return (
    <form class="card" id="new-game" method="post" action="/#new-game">
      <h2>Start a game</h2>
      {flaws ? <Flaws text={book} errors={flaws} /> : <Refused problem={problem} complaints={complaints} />}
      <input type="hidden" name="_key" value={keyIn(draft)} />
      <FormFeedback.Provider value={{ complaints: byName(complaints) }}>
        {fields('name')}
        <fieldset class="field">
          <legend>Ruleset</legend>
          <div class="chips stacked">
            {systems().map(({ id, title, summary, own }) => (
              <label>
                <input type="radio" name="ruleset" value={id} checked={id === chosen} data-own={own} />
                <span>
                  <strong>{title}</strong> <span class="hint">{summary}</span>
                </span>
              </label>
            ))}
          </div>
        </fieldset>
        <div class="field own-book">
          <label for="rulebook">Your rulebook</label>
          <textarea
            id="rulebook"
            name="rulebook"
            rows={10}
            aria-describedby="rulebook-hint"
            {...AS_TYPED}
          >{`\n${book}`}</textarea>
          <p class="hint" id="rulebook-hint">
            Paste it here. Or start with one of the short books above, and change it in the game’s editor.
          </p>
        </div>
        {fields('visibility', 'gmName')}
      </FormFeedback.Provider>
      <OperatorKey />
      <button type="submit">Create the game</button>
    </form>
  );
}

const HomePage = (props: { draft: Draft; problem?: ProblemDetails }): JSX.Element => (
  <Layout title="A referee for play-by-post games">
    <div class="split even home">
      <div>
        <p class="eyebrow">For play-by-post tables</p>
        <h1>Rolls that nobody has to take on trust.</h1>
        <dl class="promises">
          {PROMISES.map(([promise, how]) => (
            <div>
              <dt>{promise}</dt>
              <dd>{how}</dd>
            </div>
          ))}
        </dl>
        <div class="card">
          <h2>Been invited?</h2>
          <LinkForm action="/join" />
        </div>
      </div>
      <NewGame {...props} />
    </div>
  </Layout>
);

const CreatedPage = ({ created: { id, joinLink } }: { created: Created }): JSX.Element => (
  <Layout title="Your game is ready" narrow>
    <h1>Your game is ready</h1>
    <p>
      This browser is signed in as its GM. Keep this link somewhere safe, to sign in on another device: it is shown only
      now, and whoever opens it is the GM.
    </p>
    <ShownOnce label="Your join link" text={joinLink} />
    <p class="actions">
      <a class="button quiet" href={gamePath(id)}>
        Go to the table
      </a>
      <a href={formPath(id, 'set-house-rules')}>Set house rules</a>
    </p>
  </Layout>
);

export function homePages(services: Services): Hono {
  return new Hono()
    .get('/', () => pageResponse(services, <HomePage draft={new Map()} />))
    .post('/', async (c) => {
      const draft = await readForm(c);
      try {
        const request = { credential: operatorIn(draft), body: bodyOf(draft), idempotencyKey: keyIn(draft) };
        const created = await createGame(services.ledger, request);
        const headers = { 'Set-Cookie': seatCookie(c, created.id, created.token) };
        return pageResponse(services, <CreatedPage created={created} />, { status: 201, headers });
      } catch (error) {
        const problem = operatorFailure(services, draft, error);
        return pageResponse(services, <HomePage draft={draft} problem={problem} />, { status: problem.status });
      }
    });
}

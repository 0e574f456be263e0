import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { GameCommand } from '../../../core/game/contract.ts';
import { Refusal } from '../../../core/rules/refusal.ts';
import { findCaster } from '../../../core/rules/table.ts';
import { prepare } from '../../../input/prepare.ts';
import { requireSeat } from '../../../ledger/access.ts';
import { Problem } from '../../../ledger/problem.ts';
import { oddsOf } from '../../../narrate/odds.ts';
import { questionOf } from '../../../narrate/views.ts';
import type { RecordView } from '../../../present/record.ts';
import type { ShownVisit } from '../../../present/state.ts';
import type { ProblemDetails } from '../../problems.ts';
import { detailOf } from '../error-page.tsx';
import { byName, type Complaint, complaintsOf, complaintText, Refused } from '../form/complaints.tsx';
import { type Draft, MAX_ROWS } from '../form/draft.ts';
import { Fields } from '../form/fields.tsx';
import { FormFeedback } from '../form/inputs.tsx';
import { labelOf } from '../form/labels.ts';
import { keyIn } from '../form/post.ts';
import { Layout } from '../layout.tsx';
import { formPath, gamePath } from '../paths.ts';
import { Pools } from '../table/casters.tsx';
import { Records } from '../table/records.tsx';
import { Words } from '../words.tsx';
import type { CommandForm } from './command-form.ts';
import { isEditMark } from './edits.ts';
import { Odds } from './odds.tsx';
import { titleOf } from './titles.ts';

export interface FormPageProps {
  readonly visit: ShownVisit;
  readonly command: GameCommand;
  readonly form: CommandForm;
  readonly draft: Draft;
  readonly problem?: ProblemDetails;
  /** The row that was just added. */
  readonly added?: string;
  /** The entry that the form names, with its open disputes; and those that a refused void would take with it. */
  readonly subject: readonly RecordView[];
  readonly dependents: readonly RecordView[];
}

/** Feedback a form that has been refused once. From then on its complaints follow what is typed. */
const TRIED = '_tried';

function tried<T>(work: () => T): T | Refusal | Problem {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal || error instanceof Problem) return error;
    throw error;
  }
}

function complaintsNow({ visit, form, draft, problem }: FormPageProps): Complaint[] {
  if (problem) return complaintsOf(form.root, problem.extra);
  const prepared = draft.has(TRIED) && tried(() => prepare(visit.game.state, requireSeat(visit).seat, form.root.value));
  return prepared instanceof Refusal ? complaintsOf(form.root, prepared.extra) : [];
}

function forecast({ visit, form }: FormPageProps): Child {
  const odds = tried(() => oddsOf(visit.game.state, requireSeat(visit).seat, form.body()));
  if (!(odds instanceof Error)) return <Odds odds={odds} />;
  if (odds.code === 'no-dice') return <p class="muted">No dice are rolled.</p>;
  if (odds.code !== 'invalid-field') return <p class="obstacle">{detailOf({ ...odds, detail: odds.message })}</p>;
  const complaints = complaintsOf(form.root, (odds as Refusal).extra);
  const complaint = complaints.find(({ control }) => !control.blank);
  const blanks = new Set(complaints.map(({ control }) => `“${control.label}”`));
  return (
    <p class="muted">{complaint ? complaintText(complaint) : `To see them, fill in ${[...blanks].join(' and ')}.`}</p>
  );
}

export function FormPage(props: FormPageProps): JSX.Element {
  const { visit, command, form, draft, problem, added, subject, dependents } = props;
  const { id, state } = visit.game;
  const title = titleOf(command);
  const complaints = complaintsNow(props);
  const parts = (keep: (key: string) => boolean): CommandForm['root']['parts'] =>
    form.root.parts.filter(({ key }) => keep(key));
  const rare = parts((key) => form.rare.includes(key));
  const rolls = command.rule.odds !== undefined;
  const named = form.root.value as { caster?: string; prompt?: string };
  const caster = findCaster(state, named.caster);
  const { role, seat } = requireSeat(visit);
  const needsCaster =
    command.rule.who === 'owner' && role === 'player' && !state.casters.some((one) => one.seat === seat);
  const prompt = state.prompts.find(({ id }) => id === named.prompt);
  return (
    <Layout title={title} visit={visit} tab="act" scripts={['site-forms.js']} narrow>
      <a class="back" href={gamePath(id, 'do')}>
        All actions
      </a>
      <h1>{title}</h1>
      <p class="muted">{command.rule.summary}</p>
      {needsCaster && <p class="notice warn">You have no caster to do this with. Ask your GM to give you one.</p>}
      <Refused problem={problem} complaints={complaints} />
      <FormFeedback.Provider value={{ complaints: byName(complaints), added }}>
        <form method="post" action={formPath(id, command.type)} autocomplete="off" data-redraws>
          {/* Enter presses the first button, and must not roll dice or remove a row. */}
          <div class="visually-hidden" aria-hidden="true">
            <button type="submit" name="_do" value={rolls ? 'redraw' : 'send'} tabindex={-1} />
          </div>
          <input type="hidden" name="_key" value={keyIn(draft)} />
          {[...draft].map(([name, [text]]) => isEditMark(name) && <input type="hidden" name={name} value={text} />)}
          <input type="hidden" name={TRIED} value="yes" disabled={!problem && !draft.has(TRIED)} />
          <div id="subject">
            {prompt && (
              <p class="card prompt">
                <Words sentence={questionOf(state, prompt)} state={state} />
              </p>
            )}
            {form.omitted.map((key) => (
              <p class="notice warn">
                “{labelOf(key)}” has over {MAX_ROWS} rows, too many for this form, and stays as it is. To edit that
                list, use <a href="/docs">the API</a>.
              </p>
            ))}
            {subject.length > 0 && <Records visit={visit} records={subject} plain />}
          </div>
          <Fields controls={parts((key) => key !== 'note' && !form.rare.includes(key))} />
          {rolls && (
            <section class="card forecast" id="forecast" aria-live="polite">
              <h2 class="eyebrow">The odds</h2>
              {forecast(props)}
              {caster && <Pools state={state} caster={caster} />}
            </section>
          )}
          <Fields controls={parts((key) => key === 'note')} />
          <details class="more" id="more" open={rare.some(({ blank }) => !blank)}>
            <summary>More options</summary>
            <Fields controls={rare} />
          </details>
          <div class="submit">
            <button type="submit" name="_do" value="redraw" class="quiet without-script">
              {rolls ? 'Show the odds' : 'Update the form'}
            </button>
            <button type="submit" name="_do" value="send">
              {title}
            </button>
          </div>
        </form>
      </FormFeedback.Provider>
      {dependents.length > 0 && (
        <section id="dependents">
          <h2 class="eyebrow spaced">What would go with it</h2>
          <Records visit={visit} records={dependents} plain />
        </section>
      )}
    </Layout>
  );
}

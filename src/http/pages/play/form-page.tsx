import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { GameCommand } from '../../../core/game/contract.ts';
import { isReaction, promptRule } from '../../../core/game/move.ts';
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
import { type Draft, MAX_ROWS, textIn } from '../form/draft.ts';
import { Fields } from '../form/fields.tsx';
import { FormFeedback } from '../form/inputs.tsx';
import { labelOf } from '../form/labels.ts';
import { keyIn } from '../form/post.ts';
import { Layout } from '../layout.tsx';
import { formPath, gamePath } from '../paths.ts';
import { Pools } from '../table/pools.tsx';
import { Records } from '../table/records.tsx';
import { Words } from '../words.tsx';
import { Again, type Rolled } from './again.tsx';
import type { CommandForm } from './command-form.ts';
import { isEditMark } from './edits.ts';
import { Odds } from './odds.tsx';
import { WITH } from './quick.tsx';
import type { Situation } from './tailor.ts';
import { titleOf } from './titles.ts';
import { isVariant, mayRoll, pathOf } from './variants.ts';

export interface FormPageProps extends Situation {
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
  readonly rolls: readonly Rolled[];
}

const FORM = 'command';

const AMENDING =
  'Make it what it should have been. It keeps its sender and its dice, and all that followed is played again.';

/** Marks a form that has been refused once. From then on its complaints follow what is typed. */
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
  const prepared = draft.has(TRIED) && tried(() => prepare(visit.game.state, requireSeat(visit).seat, form.request));
  return prepared instanceof Refusal ? complaintsOf(form.root, prepared.extra) : [];
}

export function forecast({ rules, state, seat }: Situation, form: CommandForm): Child {
  const odds = tried(() => oddsOf(state, seat.seat, form.body()));
  if (!(odds instanceof Error)) return <Odds odds={odds} labels={rules.ruleset.sheet.labels} />;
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
  const { visit, command, form, draft, problem, added, subject, dependents, rules, state, seat, amends } = props;
  const { id } = visit.game;
  const title = amends ? `Amend #${amends.entry}` : titleOf(command);
  const action = (filled?: { dice: string }): string =>
    amends ? formPath(id, 'amend', { entry: amends.entry, ...filled }) : pathOf(id, command, filled);
  const complaints = complaintsNow(props);
  const parts = (keep: (key: string) => boolean): CommandForm['root']['parts'] =>
    form.root.parts.filter(({ key }) => keep(key));
  const rare = parts((key) => form.rare.includes(key));
  const rolls = mayRoll(command) && !amends;
  const named = form.root.value as { caster?: string; prompt?: string };
  const caster = findCaster(state, named.caster);
  const needsCaster =
    command.rule.who === 'owner' && seat.role === 'player' && !state.casters.some((one) => one.seat === seat.seat);
  const settles = 'settle' in command.rule.schema.shape;
  const prompts = state.prompts.filter((one) =>
    settles ? isReaction(promptRule(rules, one)) : one.id === named.prompt,
  );
  return (
    <Layout title={title} visit={visit} tab="act" scripts={['site-forms.js']} narrow>
      <a class="back" href={gamePath(id, 'do')}>
        All actions
      </a>
      <h1>{title}</h1>
      <p class="muted">{amends ? AMENDING : command.rule.summary}</p>
      {needsCaster && <p class="notice warn">You have no caster to do this with. Ask your GM to give you one.</p>}
      <Refused problem={problem} complaints={complaints} />
      {/* Enter presses the first button, and must not roll dice or remove a row. */}
      <div class="visually-hidden" aria-hidden="true">
        <button type="submit" form={FORM} name="_do" value={rolls ? 'redraw' : 'send'} tabindex={-1} />
      </div>
      <Again visit={visit} type={command.type} rolls={props.rolls} form={FORM} />
      <FormFeedback.Provider value={{ complaints: byName(complaints), added, actionWith: (dice) => action({ dice }) }}>
        <form id={FORM} method="post" action={action()} autocomplete="off" data-redraws>
          {draft.has(WITH) && <input type="hidden" name={WITH} value={textIn(draft, WITH)} />}
          <input type="hidden" name="_key" value={keyIn(draft)} />
          {[...draft].map(([name, [text]]) => isEditMark(name) && <input type="hidden" name={name} value={text} />)}
          <input type="hidden" name={TRIED} value="yes" disabled={!problem && !draft.has(TRIED)} />
          <div id="subject">
            {prompts.map((prompt) => (
              <p class="card prompt">
                <Words sentence={questionOf(state, prompt)} state={state} />
              </p>
            ))}
            {form.omitted.map((key) => (
              <p class="notice warn">
                “{labelOf(key)}” has over {MAX_ROWS} rows, too many for this form, and stays as it is. To edit that
                list, use <a href="/docs">the API</a>.
              </p>
            ))}
            {subject.length > 0 && <Records visit={visit} records={subject} plain />}
          </div>
          <Fields
            controls={parts((key) => key !== 'note' && !form.rare.includes(key) && !(amends && key === 'cascade'))}
          />
          {amends && (dependents.length > 0 || draft.has('cascade')) && (
            <Fields controls={parts((key) => key === 'cascade')} />
          )}
          {rolls && (
            <section class="card forecast" id="forecast" aria-live="polite">
              <h2 class="eyebrow">The odds</h2>
              {forecast(props, form)}
              {caster && <Pools state={state} caster={caster} />}
            </section>
          )}
          {!rolls && !amends && isVariant(command) && caster && (
            <section class="card forecast" id="forecast">
              <Pools state={state} caster={caster} />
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

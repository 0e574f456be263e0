import type { JSX } from 'hono/jsx/jsx-runtime';
import { rulesOf } from '../../../core/game/rules.ts';
import type { GameState } from '../../../core/game/state.ts';
import { counted, isolate } from '../../../core/rules/sentence.ts';
import type { Caster } from '../../../core/rules/table.ts';
import { nameOfSeat, oneLine } from '../../../narrate/markup.ts';
import { viewCaster } from '../../../narrate/views.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { labelOf, valueText } from '../form/labels.ts';
import { gamePath, withQuery } from '../paths.ts';
import { commandsFor } from '../play/menu.tsx';
import { titleOf } from '../play/titles.ts';
import { isVariant, mayRoll, pathOf } from '../play/variants.ts';
import { Pools } from './pools.tsx';

interface Props {
  readonly state: GameState;
  readonly caster: Caster;
}

/** A longer list of spells starts folded. */
const SPELLS_SHOWN = 4;

/** Of a rulebook's actions, a card offers these and the first. */
const MAIN_ACTIONS = ['cast', 'rest'];

/** A field that fits on a line. Lists of items are told by the ruleset, as spells and effects. */
function lineOf(value: unknown): string | undefined {
  if (typeof value !== 'object') return valueText(value);
  const inner = Object.entries(value ?? {});
  if (inner.some(([, part]) => typeof part === 'object' || /^[a-z]_\d/.test(String(part)))) return undefined;
  return inner
    .map(([key, part]) => (Array.isArray(value) ? isolate(String(part)) : `${isolate(key)} ${part}`))
    .join(', ');
}

function RestOfSheet({ state, caster }: Props): JSX.Element {
  const rule = rulesOf(state).ruleset.sheet;
  const { max = {}, derived } = rule.worked?.(caster.sheet) ?? {};
  const labelFor = (field: string): string =>
    rule.schema.shape[field]?.meta()?.title ??
    (Object.hasOwn(rule.labels, field) ? rule.labels[field] : undefined) ??
    labelOf(field);
  // A rulebook's counters are shown above, and the empty places of its rows say nothing.
  const isTold = ([field, value]: [string, unknown]): boolean =>
    !Object.hasOwn(max, field) && !(value === 0 && /\d$/.test(field));
  const fields = Object.entries({ ...caster.sheet, ...derived }).filter(isTold);
  const lines = [
    ...fields.map(([field, value]) => [labelFor(field), lineOf(value)]),
    ...Object.entries(caster.orders).map(([kind, choice]) => [`Standing order: ${kind}`, choice]),
  ];
  return (
    <details>
      <summary>Sheet</summary>
      <dl class="facts">
        {lines.map(
          ([label, text]) =>
            text && (
              <div>
                <dt>{label}</dt>
                <dd>{text}</dd>
              </div>
            ),
        )}
      </dl>
    </details>
  );
}

function Actions({ visit, caster }: { visit: ShownVisit; caster: Caster }): JSX.Element {
  const { id } = visit.game;
  const own = commandsFor(visit).filter(({ ofRuleset, rule }) => ofRuleset && 'caster' in rule.schema.shape);
  const variants = own.filter(isVariant);
  const main = variants.filter(({ name }, index) => index === 0 || MAIN_ACTIONS.includes(name));
  const { sheet, withBook } = rulesOf(visit.game.state).ruleset;
  const learns = withBook || sheet.describe(caster.sheet).length === 0;
  const shown = [
    ...(variants.length > 0 ? main : own.filter(mayRoll)),
    ...own.filter(({ type }) => learns && type === 'add-spells'),
  ];
  return (
    <p class="actions">
      {shown.map((command) => (
        <a class="button small quiet" href={pathOf(id, command, { caster: caster.id })}>
          {titleOf(command)}
        </a>
      ))}
      <a class="button small quiet" href={withQuery(gamePath(id, 'do'), { caster: caster.id })}>
        More…
      </a>
    </p>
  );
}

export const Tags = ({ state, id }: { state: GameState; id: string }): JSX.Element => (
  <>
    {state.tags[id]?.map(({ tag, rounds }) => (
      <span class="badge warn">
        <bdi>{tag}</bdi>
        {rounds !== undefined && ` · ${counted(rounds, 'round')}`}
      </span>
    ))}
  </>
);

function CasterCard({ visit, state, caster }: Props & { visit: ShownVisit }): JSX.Element {
  const { sheet } = rulesOf(state).ruleset;
  const { game, viewer } = visit;
  const { flags } = viewCaster(state, caster);
  const effects = sheet.effects(caster.sheet);
  const spells = sheet.describe(caster.sheet);
  const mine = caster.seat === viewer.seat;
  return (
    <section class={mine ? 'card caster mine' : 'card caster'} aria-label={caster.name}>
      <header>
        <h3>
          <a href={withQuery(gamePath(game.id, 'timeline'), { caster: caster.id })}>{caster.name}</a>
        </h3>
        <span class="muted">{mine ? 'Yours' : nameOfSeat(state, caster.seat)}</span>
      </header>
      <Pools state={state} caster={caster} />
      {flags.length + effects.length + (state.tags[caster.id]?.length ?? 0) > 0 && (
        <p class="actions">
          {flags.map((flag) => (
            <span class="badge bad">
              <bdi>{caster.name}</bdi> {flag}
            </span>
          ))}
          {effects.map((effect) => (
            <span class="badge">{oneLine(effect)}</span>
          ))}
          <Tags state={state} id={caster.id} />
        </p>
      )}
      {spells.length > 0 && (
        <details open={mine && spells.length <= SPELLS_SHOWN}>
          <summary>
            {labelOf(sheet.catalogue.field)} <span class="muted">{spells.length}</span>
          </summary>
          <dl class="spells">
            {spells.map(({ name, detail }) => (
              <div>
                <dt>{name}</dt>
                <dd>{oneLine(detail)}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
      <RestOfSheet state={state} caster={caster} />
      {state === game.state && !state.closed && (mine || viewer.role === 'gm') && (
        <Actions visit={visit} caster={caster} />
      )}
    </section>
  );
}

/** The viewer's own first. `state` may be a past one, which offers no actions. */
export function Casters({ visit, state }: { visit: ShownVisit; state: GameState }): JSX.Element {
  const mine = ({ seat }: Caster): number => Number(seat === visit.viewer.seat);
  return (
    <div class="casters">
      {state.casters
        .toSorted((a, b) => mine(b) - mine(a))
        .map((caster) => (
          <CasterCard visit={visit} state={state} caster={caster} />
        ))}
    </div>
  );
}

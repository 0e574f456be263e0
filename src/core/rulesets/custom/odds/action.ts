import { DICE_LIMITS, diceAskedFor, type Expression } from '../../../dice/expression.ts';
import { noOdds } from '../../../dice/pool-odds.ts';
import { entriesOf, type Spend } from '../../../dice/spread.ts';
import type { Distribution, Odds } from '../../../rules/contract.ts';
import { fraction } from '../../../rules/fraction.ts';
import { refuse } from '../../../rules/refusal.ts';
import { type Condition, flattened, type Step, type StepOf } from '../book/model.ts';
import { summedIn } from '../play.ts';
import { clearSteps, type Planned, type Use } from '../use.ts';
import { cut, type Frame, NONE, SLOT } from '../values.ts';
import { talliesOf } from './counts.ts';
import { CERTAINTY, type Joint, keyOf, merged, narrowed, picker, type State } from './joint.ts';
import { type Totals, totalsOf } from './totals.ts';

/** The exact odds of an action. It follows every way that the steps can go, keeping only what later steps read. */

/** What one answer may cost, in operations on small big integers: a few tenths of a second's worth. */
const BUDGET = 2_000_000;

type Told = StepOf<'roll' | 'show' | 'outcome'>;

const isTold = (step: Step): step is Told => 'slot' in step;
const skipped = ({ kind }: Told): number | string => (kind === 'outcome' ? NONE : 0);

interface Work {
  readonly frame: Frame;
  readonly spend: Spend;
  /** The steps that can run, and whether any of them draws a die. */
  readonly running: Set<Step>;
  drawsDice: boolean;
  /** Of each step, at its first pass. */
  readonly distributions: Map<Step, Distribution>;
  /** By the roll's text and cap, since passes repeat them. */
  readonly totals: Map<string, Totals>;
  /** What is left for rerolls and explosions. */
  spare: number;
}

/** Where a list of steps stands: under the `if` of its `each`, and in that one's first pass or a later one. */
interface Setting {
  readonly guard?: Condition;
  readonly first: boolean;
}

/** The slots of earlier steps that bear on a step's odds. */
function readBy({ step, passes = [] }: Planned): number[] {
  if (!isTold(step) && step.kind !== 'each') return [];
  return [
    ...new Set([...(step.if?.steps ?? []), ...('value' in step ? step.steps : []), ...passes.flat().flatMap(readBy)]),
  ];
}

/** Puts a state in the frame, and says whether the step runs in it. */
function runs({ frame }: Work, { slots }: Joint, { values }: State, step: Step, { guard }: Setting): boolean {
  for (let place = 0; place < slots.length; place++) frame[slots[place] as number] = values[place] as number | string;
  return guard?.holds(frame) !== false && step.if?.holds(frame) !== false;
}

function record(work: Work, step: Told, ways: Map<number | string, bigint>, rolls: bigint): void {
  work.spend(ways.size * (rolls.toString(16).length * 2.4 + 30), rolls);
  const order =
    'cases' in step && step.cases ? [...step.cases, NONE] : [...ways.keys()].sort((a, b) => Number(a) - Number(b));
  const outcomes = order.flatMap((value) => {
    const count = ways.get(value);
    return count ? { outcome: String(value), chance: fraction(count, rolls) } : [];
  });
  work.distributions.set(step, { name: step.name, outcomes });
}

function afterShow(work: Work, joint: Joint, step: StepOf<'show' | 'outcome'>, setting: Setting): Joint {
  work.spend(joint.states.length * (1 + (joint.slots.length + step.steps.length) / 8), joint.rolls);
  const tally = new Map<number | string, bigint>();
  const states = joint.states.map((state): State => {
    const ran = runs(work, joint, state, step, setting);
    const value = ran ? step.value(work.frame) : skipped(step);
    if (ran) work.running.add(step);
    tally.set(value, (tally.get(value) ?? 0n) + state.ways);
    return { values: [...state.values, value], ways: state.ways };
  });
  if (setting.first) record(work, step, tally, joint.rolls);
  return { slots: [...joint.slots, step.slot], states, rolls: joint.rolls };
}

/** The odds of what later steps read of a roll: its total, counts of its faces, both or neither. */
function wantedOf(
  work: Work,
  step: StepOf<'roll'>,
  roll: Expression,
  { spread }: Totals,
  wanted: ReadonlySet<number>,
): Joint {
  const { frame, spend } = work;
  const counts = step.counts.filter(({ slot }) => wanted.has(slot));
  if (counts.length === 0) {
    const states = entriesOf(spread).map(([total, ways]) => ({ values: [cut(total)], ways }));
    return wanted.has(step.slot)
      ? merged({ slots: [step.slot], states, rolls: spread.rolls }, wanted, spend)
      : CERTAINTY;
  }
  const keys = counts.map(({ low, high }) => `${low(frame)} ${high(frame)}`);
  const distinct = [...new Set(keys)];
  const faces = distinct.map((key) => key.split(' ').map(Number) as [number, number]);
  const { outcomes, rolls } = talliesOf(roll, step.cap ?? Infinity, faces, wanted.has(step.slot), spend);
  const states = outcomes.map(({ values: [total = 0, ...tallied], ways }) => ({
    values: [cut(total), ...keys.map((key) => tallied[distinct.indexOf(key)] as number)],
    ways,
  }));
  return merged({ slots: [step.slot, ...counts.map(({ slot }) => slot)], states, rolls }, wanted, spend);
}

function afterRoll(
  work: Work,
  joint: Joint,
  step: StepOf<'roll'>,
  roll: Expression,
  setting: Setting,
  wanted: ReadonlySet<number>,
): Joint {
  const { spend } = work;
  spend(joint.states.length, 1n);
  // What only the roll's `if` reads is forgotten before the states multiply.
  const ran = joint.states.map((state) => ({
    ...state,
    values: [...state.values, Number(runs(work, joint, state, step, setting))],
  }));
  const before = narrowed(
    { ...joint, slots: [...joint.slots, step.slot], states: ran },
    new Set([...wanted, step.slot]),
    spend,
  );
  const ways = before.states.reduce((sum, state) => (state.values.at(-1) ? sum + state.ways : sum), 0n);
  if (ways === 0n) return joint;
  work.running.add(step);
  work.drawsDice ||= diceAskedFor(roll) > 0;

  const key = `${roll.text} ${step.cap}`;
  const totals = work.totals.get(key) ?? totalsOf(roll, step.cap ?? Infinity, spend);
  work.totals.set(key, totals);
  work.spare -= totals.draws;
  if (work.spare < 0)
    noOdds(
      `These rolls could use up the ${DICE_LIMITS.drawn} dice that an action may draw, so their odds are not exact.`,
    );
  if (setting.first) {
    const tally = new Map<number | string, bigint>(entriesOf(totals.spread).map(([total, own]) => [total, own * ways]));
    tally.set(0, (tally.get(0) ?? 0n) + (joint.rolls - ways) * totals.spread.rolls);
    record(work, step, tally, joint.rolls * totals.spread.rolls);
  }

  const rolled = wantedOf(work, step, roll, totals, wanted);
  if (rolled.slots.length === 0) return joint;
  const rolls = joint.rolls * rolled.rolls;
  const slots = [...before.slots.slice(0, -1), ...rolled.slots];
  const unrolled = [{ values: rolled.slots.map(() => 0), ways: rolled.rolls }];
  const states = before.states.flatMap(({ values, ways: earlier }) => {
    const [kept, own] = [values.slice(0, -1), values.at(-1) ? rolled.states : unrolled];
    spend(own.length * (1 + slots.length / 8), rolls);
    return own.map((one) => ({ values: [...kept, ...one.values], ways: earlier * one.ways }));
  });
  return ways < joint.rolls ? merged({ slots, states, rolls }, wanted, spend) : { slots, states, rolls };
}

/** A pass knows nothing of the sums so far, so it is worked out by itself, and then added to them. */
function afterEach(work: Work, joint: Joint, planned: Planned, wanted: ReadonlySet<number>): Joint {
  const { frame, spend } = work;
  const step = planned.step as StepOf<'each'>;
  const given = joint.slots.filter((slot) => readBy(planned).includes(slot));
  const start = merged(joint, new Set(given), spend);
  const weights = new Map(start.states.map(({ values, ways }) => [keyOf(values), ways]));
  const sums = summedIn(step.steps).flatMap(({ slot }) => (wanted.has(slot) ? slot : []));
  let whole: Joint = {
    ...joint,
    slots: [...joint.slots, ...sums],
    states: joint.states.map(({ values, ways }) => ({ values: [...values, ...sums.map(() => 0)], ways })),
  };
  const [all, givenOf] = [new Set(whole.slots), picker(whole, given)];

  for (const [index, steps] of (planned.passes ?? []).entries()) {
    clearSteps(step.steps, frame);
    frame[SLOT.n] = index + 1;
    const pass = advance(work, start, steps, { guard: step.if, first: index === 0 }, new Set([...given, ...sums]));
    if (sums.length === 0) continue;
    const [byGiven, pick, added] = [new Map<number | string, State[]>(), picker(pass, given), picker(pass, sums)];
    for (const state of pass.states) {
      const key = keyOf(pick(state));
      const own = byGiven.get(key) ?? [];
      own.push({ values: added(state), ways: state.ways / (weights.get(key) as bigint) });
      byGiven.set(key, own);
    }
    const rolls = whole.rolls * (pass.rolls / start.rolls);
    const states = whole.states.flatMap((state) => {
      const own = byGiven.get(keyOf(givenOf(state))) as State[];
      spend(own.length, rolls);
      return own.map(({ values, ways }) => ({
        values: state.values.map((value, place) =>
          place < joint.slots.length
            ? value
            : (value as number) + ((values[place - joint.slots.length] ?? 0) as number),
        ),
        ways: state.ways * ways,
      }));
    });
    whole = merged({ slots: whole.slots, states, rolls }, all, spend);
  }
  const states = whole.states.map(({ values, ways }) => ({
    values: values.map((value) => (typeof value === 'number' ? cut(value) : value)),
    ways,
  }));
  return merged({ ...whole, states }, wanted, spend);
}

/** The odds of the slots that are `kept`, after these steps. */
function advance(
  work: Work,
  start: Joint,
  steps: readonly Planned[],
  setting: Setting,
  kept: ReadonlySet<number>,
): Joint {
  const reads = steps.map(readBy);
  return steps.reduce((joint, planned, index) => {
    const { step, roll } = planned;
    const wanted = new Set([...kept, ...reads.slice(index + 1).flat()]);
    if (step.kind === 'each') return afterEach(work, joint, planned, wanted);
    if (!isTold(step)) return joint;
    const next =
      step.kind === 'roll'
        ? afterRoll(work, joint, step, roll as Expression, setting, wanted)
        : afterShow(work, joint, step, setting);
    return narrowed(next, wanted, work.spend);
  }, start);
}

/** Throws a `Refusal` if no die can be drawn, or the work is too great. */
export function actionOdds({ action, frame, steps, cost, dice }: Use): Odds {
  const noDice = (): never => refuse('no-dice', `“${action.label}” rolls no dice here, so it has no odds.`);
  if (dice === 0) noDice();
  let [left, size] = [BUDGET, { rolls: 1n, bits: 0 }];
  const spend: Spend = (operations, rolls) => {
    if (rolls !== size.rolls) size = { rolls, bits: rolls.toString(16).length * 4 };
    left -= operations * (1 + size.bits / 500);
    if (left < 0) noOdds(`“${action.label}” can go too many ways for exact odds.`);
  };
  const work: Work = {
    frame: frame.slice(),
    spend,
    running: new Set(),
    drawsDice: false,
    distributions: new Map(),
    totals: new Map(),
    spare: DICE_LIMITS.drawn - dice,
  };
  advance(work, CERTAINTY, steps, { first: true }, new Set());
  if (!work.drawsDice) noDice();
  const told = flattened(action.steps).filter(isTold);
  const distributions = told
    .filter((step) => work.running.has(step))
    .map(
      (step) =>
        work.distributions.get(step) ?? {
          name: step.name,
          outcomes: [{ outcome: String(skipped(step)), chance: fraction(1) }],
        },
    );
  return { cost, distributions };
}

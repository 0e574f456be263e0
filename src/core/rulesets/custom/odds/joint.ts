import type { Spend } from '../../../dice/spread.ts';

/** The odds of several values together: `ways` of all the equally likely `rolls` put `values` in the frame's `slots`. */
export interface Joint {
  readonly slots: readonly number[];
  readonly states: readonly State[];
  readonly rolls: bigint;
}

export interface State {
  readonly values: readonly (number | string)[];
  readonly ways: bigint;
}

export const CERTAINTY: Joint = { slots: [], states: [{ values: [], ways: 1n }], rolls: 1n };

/** No case of an outcome holds a line break. */
export const keyOf = (values: State['values']): number | string =>
  values.length === 1 ? (values[0] as number | string) : values.join('\n');

/** Picks some slots' values out of a state's. */
export function picker({ slots }: Joint, wanted: readonly number[]): (state: State) => State['values'] {
  const places = wanted.map((slot) => slots.indexOf(slot));
  return ({ values }) => places.map((place) => values[place] as number | string);
}

/** Forgets the slots that are not wanted, and makes one of the states that are then the same. */
export function merged(joint: Joint, wanted: ReadonlySet<number>, spend: Spend): Joint {
  const slots = joint.slots.filter((slot) => wanted.has(slot));
  spend(joint.states.length * (1 + slots.length / 2), joint.rolls);
  const pick = picker(joint, slots);
  const states = new Map<number | string, { values: State['values']; ways: bigint }>();
  for (const state of joint.states) {
    const values = pick(state);
    const key = keyOf(values);
    const same = states.get(key);
    if (same) same.ways += state.ways;
    else states.set(key, { values, ways: state.ways });
  }
  return { slots, states: [...states.values()], rolls: joint.rolls };
}

/** The same for states that are known to differ. */
export const narrowed = (joint: Joint, wanted: ReadonlySet<number>, spend: Spend): Joint =>
  joint.slots.every((slot) => wanted.has(slot)) ? joint : merged(joint, wanted, spend);

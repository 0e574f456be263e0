import type { Addend } from '../plain-dice.ts';
import type { Formula, Frame, Type } from '../values.ts';

/** A book as it is played: checked, with its formulas made into functions and its names into slots. */

export type Kind = 'number' | 'counter' | 'flag' | 'choice' | 'text' | 'dice' | 'formula';

/** A field of a sheet, a spell or an action's inputs. Each position of a row is one. */
export interface Field {
  readonly name: string;
  readonly label: string;
  readonly kind: Kind;
  readonly type: Type;
  readonly slot: number;
  /** `position` counts from 1, and is its formulas' `n`. */
  readonly row?: { readonly name: string; readonly label: string; readonly position: number };
  /** Its default, a counter's maximum, or what a `formula` field holds. An input that is asked for has none. */
  readonly formula?: Formula;
  /** The slots that `formula` reads. */
  readonly reads: readonly number[];
  /** The length of `formula` as it was written. */
  readonly length: number;
  readonly start?: Formula<number>;
  /** Of a number. A counter's are 0 and the most that its formula could give. */
  readonly min: number;
  readonly max: number;
  readonly options?: readonly string[];
  readonly declare: boolean;
}

/** Where an amount or a value goes. */
export interface Place {
  /** `spell` is the action's, and `spells` are all of them. */
  readonly on: 'sheet' | 'spell' | 'spells';
  /** One field, or all of a row. */
  readonly fields: readonly Field[];
  /** Picks one of the row. */
  readonly position?: Formula<number>;
}

export interface Write {
  readonly place: Place;
  readonly value: Formula;
}

export interface Condition {
  readonly holds: Formula<boolean>;
  /** The slots of steps that it reads. With none, it is known before any die is drawn. */
  readonly steps: readonly number[];
}

/** One use of `count`, which its roll fills in. */
export interface Count {
  readonly slot: number;
  readonly low: Formula<number>;
  readonly high: Formula<number>;
}

interface Named {
  readonly name: string;
  readonly slot: number;
}

export type Act =
  | (Named & {
      readonly kind: 'roll';
      readonly dice: (frame: Frame) => Addend[];
      readonly cap?: number;
      readonly counts: readonly Count[];
    })
  | (Named & {
      readonly kind: 'show' | 'outcome';
      readonly value: Formula<number | string>;
      readonly steps: readonly number[];
      readonly cases?: readonly string[];
    })
  | { readonly kind: 'add' | 'set'; readonly writes: readonly Write[] }
  | { readonly kind: 'say'; readonly words: Formula<string> }
  | { readonly kind: 'each'; readonly times: Formula<number>; readonly steps: readonly Step[] };

export type Step = Act & { readonly if?: Condition };

export type StepOf<K extends Step['kind']> = Step & { readonly kind: K };

/** Steps in the order written, with those of an `each` in its place. */
export const flattened = (steps: readonly Step[]): Step[] =>
  steps.flatMap((step) => (step.kind === 'each' ? step.steps : step));

/** The names of the steps whose amounts go to an action's targets. */
export const DEALT: readonly string[] = ['damage', 'healing'];

export interface Action {
  readonly name: string;
  readonly label: string;
  readonly spell: boolean;
  readonly inputs: readonly Field[];
  readonly lets: readonly { readonly slot: number; readonly value: Formula }[];
  readonly needs: readonly { readonly that: Formula<boolean>; readonly else: Formula<string> }[];
  readonly spend: readonly Write[];
  readonly approval?: Formula<boolean>;
  readonly steps: readonly Step[];
  /** Whether it reads its targets, or has a step that harms or heals them. */
  readonly aimed: boolean;
  /** The length of its frame. */
  readonly slots: number;
}

export const MOMENTS = ['roundEnd', 'sceneEnd', 'sceneStart', 'roundStart'] as const;

export type Moment = (typeof MOMENTS)[number];

export interface Book {
  readonly name: string;
  readonly credit?: string;
  readonly sheet: readonly Field[];
  readonly spell: readonly Field[];
  readonly harm: readonly Field[];
  readonly alerts: readonly { readonly if: Formula<boolean>; readonly say: string }[];
  readonly when: Readonly<Record<Moment, readonly StepOf<'add' | 'set'>[]>>;
  readonly actions: readonly Action[];
  /** The length of a frame that holds a sheet and a spell. */
  readonly slots: number;
}

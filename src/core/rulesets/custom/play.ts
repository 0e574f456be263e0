import { addUp, DICE_LIMITS, diceAskedFor, type Expression } from '../../dice/expression.ts';
import { rollDice } from '../../dice/roll.ts';
import { refuse } from '../../rules/refusal.ts';
import type { Scene, Table } from '../../rules/table.ts';
import { type Book, DEALT, flattened, MOMENTS, type Moment, type Step, type StepOf } from './book/model.ts';
import { applyWrites, copyOf } from './copy.ts';
import type { CustomMove } from './events.ts';
import { type Sheet, sheetFrame } from './frame.ts';
import { BOOK_LIMITS } from './limits.ts';
import { clearSteps, inScene, type Planned, type Use } from './use.ts';
import { cut, SLOT } from './values.ts';

/** Running a book's steps: those of an action that has been checked, and those of `when`. */

/** The steps inside an `each` whose names go on as sums. */
export const summedIn = (steps: readonly Step[]): StepOf<'roll' | 'show'>[] =>
  steps.filter((step): step is StepOf<'roll' | 'show'> => step.kind === 'roll' || step.kind === 'show');

export function playAction(move: CustomMove, use: Use): void {
  const { action, caster, frame, copy } = use;
  move.tell({ type: 'did', caster, action: action.name, with: use.with, targets: [...use.targets], cost: use.cost });
  // Every die that the check counted can be drawn. Rerolls and explosions share the rest.
  let spare = DICE_LIMITS.drawn - use.dice;

  function roll({ name, slot, cap = Infinity, counts }: StepOf<'roll'>, dice: Expression, pass?: number): void {
    const asked = diceAskedFor(dice);
    const result = rollDice(dice, move.roll, asked + spare);
    const [faces, total] = [result.faces.flat(), Math.min(result.total, cap)];
    spare -= faces.length - asked;
    move.tell({ type: 'step-rolled', caster, name, ...result, total, pass });
    frame[slot] = cut(total);
    for (const count of counts) {
      const [low, high] = [count.low(frame), count.high(frame)];
      frame[count.slot] = faces.filter((face) => face >= low && face <= high).length;
    }
  }

  function each({ steps }: StepOf<'each'>, passes: NonNullable<Planned['passes']>): void {
    const sums = summedIn(steps).map(({ slot }) => ({ slot, sum: 0 }));
    passes.forEach((planned, index) => {
      clearSteps(steps, frame);
      frame[SLOT.n] = index + 1;
      run(planned, index + 1);
      for (const one of sums) one.sum += frame[one.slot] as number;
    });
    for (const { slot, sum } of sums) frame[slot] = cut(sum);
  }

  function run(planned: readonly Planned[], pass?: number): void {
    for (const { step, roll: dice, passes = [] } of planned) {
      if (step.if && !step.if.holds(frame)) continue;
      switch (step.kind) {
        case 'roll':
          roll(step, dice as Expression, pass);
          break;
        case 'show':
        case 'outcome': {
          const value = step.value(frame);
          frame[step.slot] = value;
          move.tell({ type: 'step-shown', caster, name: step.name, value, pass });
          break;
        }
        case 'say':
          move.tell({ type: 'step-said', caster, text: step.words(frame), pass });
          break;
        case 'each':
          each(step, passes);
          break;
        default:
          applyWrites(step, frame, copy);
      }
    }
  }

  run(use.steps);
  move.set(caster, copy.sheet());
  for (const { name, slot } of summedIn(flattened(action.steps))) {
    const amount = frame[slot] as number;
    if (amount <= 0 || !DEALT.includes(name)) continue;
    for (const target of use.aimedAt) move.hurt(target, amount, name === 'healing');
  }
}

function afterMoment(book: Book, sheet: Sheet, moment: Moment, scene: Scene): Sheet {
  if (book.when[moment].length === 0) return sheet;
  const frame = inScene(sheetFrame(book, sheet), scene);
  const steps = book.when[moment].filter((step) => step.if?.holds(frame) !== false);
  if (steps.length === 0) return sheet;
  const copy = copyOf(book, sheet, frame);
  for (const step of steps) applyWrites(step, frame, copy);
  return copy.sheet();
}

const momentsOf = (newScene: boolean): Moment[] => MOMENTS.filter((moment) => newScene || moment.startsWith('round'));

/** Every step of `when` may work out every maximum again, for every caster. No limit of a book bounds that product. */
export function checkTime(book: Book, { casters }: Table<Sheet>, newScene: boolean): void {
  const steps = momentsOf(newScene).flatMap((moment) => book.when[moment]);
  const formulas = addUp(book.sheet.map(({ kind, length }) => (kind === 'counter' || kind === 'formula' ? length : 0)));
  if (casters.length * steps.length * formulas > BOOK_LIMITS.timeWork) {
    refuse(
      'limit-reached',
      `The rulebook’s “when” is too much work for ${casters.length} casters. It needs fewer steps, or shorter formulas.`,
    );
  }
}

export function passTime(book: Book, move: CustomMove, previous: Scene): void {
  const { scene, casters } = move.table;
  const due = momentsOf(scene.round === 1);
  for (const { id, sheet } of casters) {
    move.set(
      id,
      due.reduce((now, moment) => afterMoment(book, now, moment, moment.endsWith('End') ? previous : scene), sheet),
    );
  }
}

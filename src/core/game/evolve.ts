import type { Entry } from '../proof/entry.ts';
import type { Event } from '../rules/contract.ts';
import { type Caster, findCaster, type Seat } from '../rules/table.ts';
import type { CoreEvent } from './events.ts';
import { withItem, without } from './ids.ts';
import { lift } from './lift.ts';
import { applyChange } from './sheet-changes.ts';
import { counterKey, type Dispute, type GameState } from './state.ts';

type Patch = Partial<GameState>;
type Folds = { [E in CoreEvent as E['type']]?: (state: GameState, event: E) => Patch };

const onCaster = (state: GameState, id: string, change: (caster: Caster) => Partial<Caster>): Patch => ({
  casters: state.casters.map((caster) => (caster.id === id ? { ...caster, ...change(caster) } : caster)),
});

const onSeat = (state: GameState, number: number, change: Partial<Seat>): Patch => ({
  seats: state.seats.map((seat) => (seat.seat === number ? { ...seat, ...change } : seat)),
});

function closeDisputes(state: GameState, entries: number[], verdict: NonNullable<Dispute['closed']>['verdict']): Patch {
  const closes = (dispute: Dispute): boolean => !dispute.closed && entries.includes(dispute.entry);
  return { disputes: state.disputes.map((d) => (closes(d) ? { ...d, closed: { seq: state.seq, verdict } } : d)) };
}

const withDeadlines = ({ prompts }: GameState, deadlines: Readonly<Record<string, string | null>>): Patch => ({
  prompts: prompts.map((prompt) => {
    const deadline = deadlines[prompt.id];
    return deadline === undefined ? prompt : { ...prompt, deadline: deadline ?? undefined };
  }),
});

const FOLDS: Folds = {
  'game-created': (_, { name, ruleset, visibility, houseRules }) => ({ name, ruleset, visibility, houseRules }),
  'game-set': (state, { name = state.name, visibility = state.visibility }) => ({ name, visibility }),
  'game-closed': () => ({ closed: true }),
  'game-reopened': (state, { deadlines = {} }) => ({ closed: false, ...withDeadlines(state, deadlines) }),
  extended: (state, { deadlines }) => withDeadlines(state, deadlines),
  'house-rules-set': (state, event) => ({ houseRules: { ...state.houseRules, ...event.houseRules } }),
  'seat-added': (state, { seat, name, role }) => ({ seats: [...state.seats, { seat, name, role, since: state.seq }] }),
  'seat-reset': (state, { seat }) => onSeat(state, seat, { since: state.seq }),
  'seat-removed': (state, { seat }) => onSeat(state, seat, { removed: true }),
  'caster-added': (state, { caster, name, seat, sheet }) => ({
    casters: withItem(state.casters, { id: caster, name, seat, sheet, orders: {} }),
  }),
  'caster-assigned': (state, { caster, seat }) => onCaster(state, caster, () => ({ seat })),
  'caster-renamed': (state, { caster, to }) => onCaster(state, caster, () => ({ name: to })),
  'caster-retired': (state, { caster }) => ({
    casters: without(state.casters, caster),
    formerCasters: { ...state.formerCasters, [caster]: findCaster(state, caster)?.name ?? caster },
  }),
  changed: (state, event) => onCaster(state, event.caster, ({ sheet }) => ({ sheet: applyChange(sheet, event) })),
  'order-set': (state, { caster, kind, choice }) =>
    onCaster(state, caster, ({ orders: { [kind]: _, ...others } }) => ({
      orders: choice === null ? others : { ...others, [kind]: choice },
    })),
  'scene-started': (_, { kind }) => ({ scene: { kind, round: 1 } }),
  'round-started': (state, { round }) => ({ scene: { ...state.scene, round } }),
  'scene-restored': (_, { kind, round }) => ({ scene: { kind, round } }),
  'prompt-opened': (state, { prompt }) => ({ prompts: withItem(state.prompts, prompt) }),
  'prompt-closed': (state, { prompt }) => ({ prompts: without(state.prompts, prompt) }),
  answered: (state, { prompt }) => ({ prompts: without(state.prompts, prompt) }),
  disputed: (state, { entry, seat }) => ({ disputes: [...state.disputes, { entry, seq: state.seq, seat }] }),
  ruled: (state, { entry, verdict }) => closeDisputes(state, [entry], verdict),
  revealed: (state, { entry }) => ({ revealed: { ...state.revealed, [entry]: state.seq } }),
  redacted: (state, { entry }) => ({ redacted: { ...state.redacted, [entry]: state.seq } }),
  voided(state, { entry, dependents }) {
    const entries = [entry, ...dependents];
    const voided = { ...state.voided, ...Object.fromEntries(entries.map((seq) => [seq, state.seq])) };
    return { voided, ...closeDisputes(state, entries, 'voided') };
  },
};

/** The state after one event of entry `state.seq`. Never fails, rolls or consults a rule. */
export function evolve(state: GameState, event: Event): GameState {
  const fold = FOLDS[event.type as keyof Folds] as ((state: GameState, event: Event) => Patch) | undefined;
  return fold ? { ...state, ...fold(state, event) } : state;
}

export function applyEntry(state: GameState, { v, seq, at, seat, roll, events }: Entry): GameState {
  const rolls = roll ? { ...state.rolls, [counterKey(seat, 'secret' in roll)]: roll.n + 1 } : state.rolls;
  return events.reduce(evolve, { ...lift(state, v), seq, at, rolls });
}

import type { Rules } from '../../../core/game/contract.ts';
import { branchesOf, isObject, type JsonSchema } from '../../../core/game/json-schema.ts';
import type { GameState } from '../../../core/game/state.ts';
import type { Command } from '../../../core/proof/entry.ts';
import type { Named } from '../../../core/rules/contract.ts';
import { attempt, Refusal } from '../../../core/rules/refusal.ts';
import { type Fields, findCaster, type Prompt, type Seat } from '../../../core/rules/table.ts';
import { nameOfCaster } from '../../../narrate/markup.ts';
import { viewPrompt } from '../../../narrate/views.ts';
import type { Draft } from '../form/draft.ts';
import { labelOf } from '../form/labels.ts';
import { FIGHT_TAILORS } from './tailor-fight.ts';

/** How the forms of the commands that games share follow the game's state. A ruleset's own need none of this. */

export interface Situation {
  readonly rules: Rules;
  readonly state: GameState;
  readonly seat: Seat;
  /** The entry that the form amends, and its command as it stands. `state` and `seat` are then that entry's. */
  readonly amends?: { readonly entry: number; readonly sent: Command };
}

type Properties = Readonly<Record<string, JsonSchema>>;

export interface Tailoring {
  /** In place of the command's own. */
  readonly fields?: Properties;
  readonly choices?: Readonly<Record<string, readonly Named[]>>;
  readonly fallbacks?: Fields;
  readonly ranked?: string;
  /** The names of fields that start folded away. */
  readonly rare?: readonly string[];
  /** From what the controls hold to the command. */
  finish?(value: Fields): Fields;
  /** A field that is shown filled in with what `of` has now, and of which only the changes are sent. */
  readonly edits?: { readonly field: string; readonly of: string; readonly now: Fields };
}

export type Tailor = (situation: Situation, fields: Properties, typed: Fields, draft: Draft) => Tailoring;

export const picked = (fields: Properties, keep: (field: JsonSchema, key: string) => boolean): Properties =>
  Object.fromEntries(Object.entries(fields).filter(([key, field]) => keep(field, key)));

const promptChoices = (state: GameState, prompts: readonly Prompt[]): Named[] =>
  prompts.map((prompt) => ({ id: prompt.id, name: `#${prompt.entry} ${viewPrompt(state, prompt).text}` }));

const answer: Tailor = ({ state, seat }, fields, typed) => {
  const mine = state.prompts.filter((prompt) => seat.role === 'gm' || prompt.seat === seat.seat);
  const open = mine.find(({ id }) => id === typed.prompt);
  const view = open && viewPrompt(state, open);
  const input = (view?.inputFor === typed.choice && (view?.input as JsonSchema | undefined)?.properties) || {};
  const shares = Object.entries(view?.amounts ?? {});
  return {
    choices: {
      prompt: promptChoices(state, mine),
      amounts: shares.map(([id]) => ({ id, name: nameOfCaster(state, id) })),
    },
    fallbacks: Object.fromEntries(shares.map(([id, share]) => [`amounts.${id}`, share])),
    fields: {
      prompt: { type: 'string' },
      choice: { type: 'string', enum: view?.options ?? [] },
      // A second tap finds its prompt closed, and must read as the first did to be known for a repeat.
      ...picked(fields, (_, key) => key !== 'prompt' && key !== 'choice' && (key in input || (!view && key in typed))),
    },
  };
};

const withdraw: Tailor = ({ state, seat }) => {
  const mine = state.prompts.filter(({ by }) => by === seat.seat || (by !== undefined && seat.role === 'gm'));
  return { fields: { prompt: { type: 'string' } }, choices: { prompt: promptChoices(state, mine) } };
};

const standingOrder: Tailor = ({ rules }, fields, { kind }) => {
  const choice = { type: 'string', enum: rules.prompts.get(String(kind))?.orders ?? [] };
  return { fields: { ...fields, choice: { ...fields.choice, anyOf: [choice, { type: 'null' }] } } };
};

const sheetEdit: Tailor = ({ state }, fields, typed) => {
  const caster = findCaster(state, typed.caster as string | undefined);
  if (!caster) return { fields: picked(fields, (_, key) => key !== 'set') };
  const set = { ...fields.set, description: 'Only what you change is recorded.' };
  return { fields: { ...fields, set }, edits: { field: 'set', of: caster.id, now: caster.sheet } };
};

/** Whether a field points at an item of a sheet, which a caster who is being made cannot have yet. */
function pointsAtItem(schema: JsonSchema): boolean {
  return branchesOf(schema).some(({ items, properties = {}, 'x-id': isId }) => {
    const inner = Object.values(picked(properties, (_, key) => key !== 'id'));
    return isId || [...inner, ...(isObject(items) ? [items] : [])].some(pointsAtItem);
  });
}

/** A spell's choice that is not made is not sent, so that it does not overrule the library's. */
function withSpellsUnset(fields: Properties): Properties {
  const item = fields.spells?.items;
  if (!isObject(item)) return fields;
  const unset = Object.entries(item.properties ?? {}).map(([key, field]) => [
    key,
    field.enum ? { ...field, default: undefined } : field,
  ]);
  return { ...fields, spells: { ...fields.spells, items: { ...item, properties: Object.fromEntries(unset) } } };
}

const addCaster: Tailor = ({ rules: { ruleset }, seat }, fields, { sheet }) => {
  const all = fields.sheet?.properties ?? {};
  const given = Object.entries(isObject(sheet) ? sheet : {}).filter(
    ([key, value]) => typeof value === 'number' || typeof value === 'boolean' || all[key]?.enum?.includes(value),
  );
  const madeOf = (values: typeof given): Fields => {
    const made = attempt(() => ruleset.sheet.create(Object.fromEntries(values)));
    // Numbers that do not go together are refused when the form is sent. It must still be drawn.
    return made instanceof Refusal ? ruleset.sheet.create({}) : made;
  };
  const made = madeOf(given);
  // A switch is sent if it differs from what it would be without it.
  const usual = (key: string, value: unknown): unknown =>
    given.some((one) => one[0] === key && typeof value === 'boolean')
      ? madeOf(given.filter((one) => one[0] !== key))[key]
      : value;
  const scalars = Object.entries(made).filter(([, value]) => typeof value !== 'object');
  const counters = ruleset.sheet.worked?.(made).max;
  const inRow = (key: string): boolean => /\d$/.test(key) && key.replace(/\d+$/, '2') in all;
  const rare = Object.keys(counters ? all : {}).filter(
    (key) => Object.hasOwn(counters ?? {}, key) || inRow(key) || !(all[key]?.type === 'integer' || all[key]?.enum),
  );
  const properties = withSpellsUnset(picked(all, (field) => !pointsAtItem(field)));
  return {
    fields: { ...fields, sheet: { type: 'object', properties } },
    fallbacks: {
      seat: seat.seat,
      ...Object.fromEntries(scalars.map(([key, value]) => [`sheet.${key}`, usual(key, value)])),
    },
    rare: rare.map((key) => `sheet.${key}`),
  };
};

const extend: Tailor = ({ state }, fields) => {
  const timed = state.prompts.filter(({ deadline }) => deadline);
  return {
    fields: { ...fields, prompt: { type: 'string' } },
    choices: { prompt: [{ id: '', name: 'All that have a deadline' }, ...promptChoices(state, timed)] },
  };
};

const VISIBILITY =
  'Anyone with a link can read an unlisted game. A private one is for its seats, so links in old posts stop opening for others. Webhooks and linked Discord channels are told of its entries either way.';

/** Nothing is filled in, so that a form left open cannot undo what another GM has set meanwhile. */
const setGame: Tailor = ({ state }, fields) => {
  const visibility = { ...fields.visibility, description: VISIBILITY };
  const words = (visibility.enum ?? []).map((word) => ({ id: String(word), name: labelOf(String(word)) }));
  return {
    fields: { ...fields, visibility },
    fallbacks: { name: state.name },
    choices: { visibility: [{ id: '', name: `As it is (${state.visibility})` }, ...words] },
  };
};

export const TAILORS: Readonly<Record<string, Tailor>> = {
  ...FIGHT_TAILORS,
  answer,
  withdraw,
  extend,
  'set-game': setGame,
  'standing-order': standingOrder,
  adjust: sheetEdit,
  declare: sheetEdit,
  'add-caster': addCaster,
  'add-spells': (_, fields) => ({ fields: withSpellsUnset(fields) }),
  'set-house-rules': ({ state }) => ({ edits: { field: 'houseRules', of: 'game', now: state.houseRules } }),
};

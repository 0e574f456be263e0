import type { GameCommand } from '../../../core/game/contract.ts';
import { check } from '../../../core/game/execute.ts';
import type { JsonSchema } from '../../../core/game/json-schema.ts';
import type { Named } from '../../../core/rules/contract.ts';
import { attempt, type FieldError, Refusal } from '../../../core/rules/refusal.ts';
import type { Caster } from '../../../core/rules/table.ts';
import { namesOf } from '../../../input/names.ts';
import { prepare } from '../../../input/prepare.ts';
import { labelOf } from '../form/labels.ts';
import type { Situation } from '../play/tailor.ts';

/**
 * What a caster can do now in one tap. No ruleset is asked: a move is a command of its own that rolls with one of the
 * caster's spells or totems, or that takes nothing but the caster, and that its rules would accept.
 */

export interface Move {
  readonly command: GameCommand;
  readonly fields: Readonly<Record<string, string | number>>;
  /** Where the rules ask for one more field: "Dice 2", or a name. */
  readonly variant?: string;
}

export interface Moves {
  readonly items: readonly { readonly name: string; readonly detail: string; readonly moves: readonly Move[] }[];
  readonly plain: readonly Move[];
  /** The commands that go with an item, those that have targets first. */
  readonly commands: readonly GameCommand[];
  /** Why the first of those can be made with no item. */
  readonly obstacle?: Refusal;
}

/** These bound a card's height, and its trials: about 30 checks in all for a usual sheet, and none draws a die. */
const ITEMS_TRIED = 12;
const ITEMS_SHOWN = 5;
const VARIANTS = 6;

const ownFields = ({ rule, json }: GameCommand): [string, JsonSchema][] =>
  Object.entries(json.properties ?? {}).filter(([key]) => key in rule.schema.shape && key !== 'caster');

export const isAimed = ({ rule }: GameCommand): boolean => 'targets' in rule.schema.shape;

const itemField = (command: GameCommand): [string, JsonSchema] | undefined =>
  ownFields(command).find(([, field]) => field['x-reference']);

export function movesOf({ rules, state, seat }: Situation, caster: Caster): Moves {
  const names = (kind: string, fields: Move['fields']): readonly Named[] => namesOf(rules.ruleset, state, kind, fields);
  const someone = (state.foes[0] ?? caster).id;

  function refusalOf({ command, fields }: Move): Refusal | undefined {
    const body = { type: command.type, ...fields, ...(isAimed(command) && { targets: [someone] }) };
    const occasion = { seat: seat.seat, now: state.at };
    const checked = attempt(() => check(rules, state, prepare(state, seat.seat, body).command, occasion));
    return checked instanceof Refusal ? checked : undefined;
  }

  /** The move with each value of the field that its refusal asks for. */
  function variantsOf({ command, fields }: Move, { extra }: Refusal): Move[] {
    const [{ field: key = '' } = {}] = (extra.errors ?? []) as FieldError[];
    const field = key in fields ? undefined : command.json.properties?.[key];
    const kind = field?.['x-term'] ?? field?.['x-reference'];
    const counts = Array.from(
      { length: field?.type === 'integer' ? VARIANTS : 0 },
      (_, n) => (field?.minimum ?? 0) + n,
    );
    const values = kind ? names(kind, fields) : counts.map((id) => ({ id, name: `${labelOf(key)} ${id}` }));
    return values
      .slice(0, VARIANTS)
      .map(({ id, name }) => ({ command, fields: { ...fields, [key]: id }, variant: name }));
  }

  const obstacles = new Map<GameCommand, Refusal>();
  function accepted(move: Move): Move[] {
    const refusal = refusalOf(move);
    const variants = refusal ? variantsOf(move, refusal) : [];
    const tried = (variants.length > 0 ? variants : [move]).map((one) => ({
      one,
      no: one === move ? refusal : refusalOf(one),
    }));
    const [{ no } = {}] = tried;
    if (no && !obstacles.has(move.command)) obstacles.set(move.command, no);
    return tried.flatMap(({ one, no }) => (no ? [] : one));
  }

  const own = [...rules.commands.values()].filter(
    ({ ofRuleset, json }) => ofRuleset && json.properties?.caster?.['x-own'],
  );
  const commands = own
    .filter((command) => command.rule.odds && itemField(command))
    .sort((a, b) => Number(isAimed(b)) - Number(isAimed(a)));
  const who = { caster: caster.id };
  const movesWith = (item: string): Move[] =>
    commands.flatMap((command) => {
      const [key, { 'x-implied': implied }] = itemField(command) as [string, JsonSchema];
      const meant = !implied || names(implied, who).some(({ id }) => id === item);
      return meant ? accepted({ command, fields: { ...who, [key]: item } }) : [];
    });

  const implied = commands.flatMap((command) => names(itemField(command)?.[1]['x-implied'] ?? '', who));
  const isImplied = ({ id }: Named): number => Number(implied.some((one) => one.id === id));
  const items = rules.ruleset.sheet
    .describe(caster.sheet)
    .toSorted((a, b) => isImplied(b) - isImplied(a))
    .slice(0, ITEMS_TRIED)
    .map(({ id, name, detail }) => ({ name, detail, moves: movesWith(id) }))
    .filter(({ moves }) => moves.length > 0)
    .slice(0, ITEMS_SHOWN);
  const plain = own.flatMap((command) => (ownFields(command).length === 0 ? accepted({ command, fields: who }) : []));
  const possible = (command: GameCommand): boolean =>
    items.some(({ moves }) => moves.some((move) => move.command === command));
  const stopped = commands.find((command) => possible(command) || obstacles.has(command));
  return { items, plain, commands, obstacle: stopped && !possible(stopped) ? obstacles.get(stopped) : undefined };
}

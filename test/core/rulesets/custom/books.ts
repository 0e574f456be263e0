import { startGame } from '../../../support/table.ts';

export const HEDGE = `name: Hedge magic
tables:
  price: [1, 3, 6]
sheet:
  wits: {number: 1, min: -1, max: 3}
  mana: {counter: 6 + wits}
  hp: {counter: 10, label: Hit points}
spell:
  circle: {number: 1, min: 1, max: 3}
harm: [hp]
when:
  sceneStart:
    - add: {mana: 1}
actions:
  cast:
    spell: true
    needs:
      - that: hp > 0
        else: Too hurt to cast {spell.name}.
    spend:
      mana: price[spell.circle]
    steps:
      - roll: total = 2d6 + (wits)
      - outcome: result
        cases:
          strong hit: total >= 10
          weak hit: total >= 7
          miss: otherwise
      - if: result == 'miss'
        add: {hp: -spell.circle}
      - if: result != 'miss'
        roll: damage = (spell.circle)d6
  rest:
    approval: true
    steps:
      - set: {mana: full, hp: full}
`;

/** A game in which Ana, at seat 2, plays Mira. */
export function gameWith(rulebook, sheet = {}, houseRules = {}) {
  const game = startGame('custom', { rulebook, houseRules });
  game.send({ type: 'add-caster', name: 'Mira', seat: 'Ana', sheet });
  return game;
}

export const does = (action, inputs, targets) => ({ type: 'do', caster: 'Mira', action, with: inputs, targets });

/** A game whose book has these parts, and one action, `go`. */
export const gameOf = (go, parts = {}, sheet = {}) => gameWith({ name: 'A test', ...parts, actions: { go } }, sheet);

export const GO = does('go');

export const ofType = ({ events }, type) => events.filter((event) => event.type === type);

/** Each distribution as `{ outcome: fraction }`, by name. */
export const oddsByName = ({ distributions }) =>
  Object.fromEntries(
    distributions.map(({ name, outcomes }) => [
      name,
      Object.fromEntries(outcomes.map((one) => [one.outcome, one.fraction])),
    ]),
  );

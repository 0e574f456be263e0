/** Two short books to copy from. */

export const MANA = `name: Mana and mishaps

# A caster pays mana for a spell and rolls 2d6 + Wits. A miss hurts them.

tables:
  price: [1, 3, 6] # The mana for a spell of each circle.

sheet:
  wits: {number: 1, min: -1, max: 3}
  mana: {counter: 6 + wits}
  hp: {counter: 10, label: Hit points}

spell:
  circle: {number: 1, min: 1, max: 3}
  effect:
    choice: [harms, heals, other]

harm: [hp]

alerts:
  - if: hp == 0
    say: is out of the fight

when:
  sceneStart:
    - add: {mana: 1}

actions:
  cast:
    label: Cast a spell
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
      - if: result == 'strong hit'
        add: {mana: 1}
      - if: result != 'miss' and spell.effect == 'harms'
        roll: damage = (spell.circle)d6
      - if: result != 'miss' and spell.effect == 'heals'
        roll: healing = (spell.circle)d4

  rest:
    label: Rest for the night
    approval: true
    needs:
      - that: scene != 'encounter'
        else: Nobody rests in the middle of a fight.
    steps:
      - set: {mana: full, hp: full}
`;

export const DICE_POOL = `name: Threads and strain

# A caster rolls a pool of d6, and each 5 or 6 is a hit. A spell needs as many hits as its weave.
# Pushing adds dice and costs resolve. More 1s than hits is a snarl, which strains the caster.

sheet:
  art: {number: 4, min: 1, max: 12}
  grit: {number: 3, min: 1, max: 6}
  resolve: {counter: grit}
  strain: {counter: 3 + grit, start: 0}
  health: {counter: 6 + grit}
  focused: {flag: false, declare: true, label: Holding a focus}
  pool:
    formula: max(1, art + (if focused then 1 else 0) - strain / 2)

spell:
  weave: {number: 1, min: 1, max: 6, label: Hits needed}
  force: {number: 0, min: 0, max: 10, label: Harm before extra hits}

harm: [health]

alerts:
  - if: strain == 3 + grit
    say: is too strained to cast
  - if: health == 0
    say: is down

when:
  sceneEnd:
    - add: {strain: -1}

actions:
  cast:
    label: Cast a spell
    spell: true
    inputs:
      push: {number: 0, min: 0, max: 3, label: Resolve to spend for 2 dice each}
    needs:
      - that: health > 0 and strain < 3 + grit
        else: "{spell.name} must wait for a rest."
    spend: {resolve: push}
    steps:
      - roll: hits = (pool + 2 * push)d6s>=5
      - outcome: result
        cases:
          snarl: count(hits, 1, 1) > hits
          woven: hits >= spell.weave
          frayed: otherwise
      - if: result == 'snarl'
        add: {strain: spell.weave}
      - if: result == 'woven' and spell.force > 0
        show: damage = spell.force + hits - spell.weave

  recover:
    label: Steady your breath
    spend: {resolve: 1}
    steps:
      - roll: eased = (grit)d6s>=4
      - add: {strain: -eased}

  rest:
    label: Rest for the night
    approval: true
    steps:
      - set: {strain: 0, resolve: full, health: full}
`;

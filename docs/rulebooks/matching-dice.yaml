name: Winds and doubles

# In the manner of Warhammer Fantasy Roleplay. A wizard chooses how many d10 to roll against a casting number.
# Dice that match call up a curse, whether the spell works or not.

tables:
  curseNames: [none, minor, major, catastrophic]

sheet:
  magic: { number: 2, min: 1, max: 4 }
  willpower: { number: 40, min: 1, max: 100 }
  channelled: { flag: false }
  wounds: { counter: 12 }

spell:
  castingNumber: { number: 6, min: 1, max: 40 }
  strength: { number: 0, min: 0, max: 10 }

harm: [wounds]

when:
  sceneEnd:
    - set: { channelled: false }

actions:
  cast:
    spell: true
    inputs:
      dice: { number: magic, min: 1, max: 4 }
      ingredient: { number: 0, min: 0, max: 3 }
    needs:
      - that: dice <= magic
        else: At most {magic} dice.
    steps:
      - roll: total = (dice)d10 + (ingredient) + (if channelled then magic else 0)
      - set: { channelled: false }
      # No function finds matching dice, so each face is counted.
      - show: >-
          alike = max(count(total, 1, 1), count(total, 2, 2), count(total, 3, 3), count(total, 4, 4),
          count(total, 5, 5), count(total, 6, 6), count(total, 7, 7), count(total, 8, 8),
          count(total, 9, 9), count(total, 10, 10))
      - outcome: result
        cases:
          fails outright: count(total, 1, 1) == dice
          works: total >= spell.castingNumber
          fails: otherwise
      - if: alike > 1
        say: A {curseNames[alike]} curse answers.
      - if: result == 'works' and spell.strength > 0
        roll: damage = 1d10! + (spell.strength)
        cap: 40

  channel:
    steps:
      - roll: test = d%
      - set:
          channelled: test <= willpower

name: Spell checks and spellburn

# In the manner of Dungeon Crawl Classics. A wizard rolls against each spell, may burn Stamina for a bonus,
# and loses the spell for the day on a failure.

tables:
  abilityBonus: { 1: -3, 4: -2, 6: -1, 9: 0, 13: 1, 16: 2, 18: 3 }
  chain: [1d12, 1d14, 1d16, 1d20, 1d24, 1d30]
  taint: { 1: a withered hand, 3: eyes like a goat's, 6: a voice of gravel }

sheet:
  level: { number: 1, min: 1, max: 10 }
  intelligence: { number: 13, min: 3, max: 18 }
  stamina: { counter: 12 }
  corruption: { number: 0, min: 0 }
  hp: { counter: 4 * level }

spell:
  level: { number: 1, min: 1, max: 5 }
  lost: { flag: false }
  dice: { dice: 0, label: Damage for each degree of success }

harm: [hp]

actions:
  cast:
    spell: true
    inputs:
      burn: { number: 0, min: 0, label: Stamina to burn }
      shift: { number: 0, min: -3, max: 2, label: Steps along the dice chain }
    let:
      target: 10 + 2 * spell.level
      bonus: level + abilityBonus[intelligence] + burn
    needs:
      - that: not spell.lost or burn >= spell.level
        else: "{spell.name} is lost for the day, unless {spell.level} Stamina is burned."
    spend: { stamina: burn }
    steps:
      - roll: die = (chain[4 + shift])
      - show: check = die + bonus
      - outcome: result
        cases:
          corrupted: die == 1
          lost: check < target
          cast: otherwise
      - if: result != 'cast'
        set: { spell.lost: true }
      - if: result == 'corrupted'
        roll: mark = 1d6
      - if: result == 'corrupted'
        say: The caster is left with {taint[mark]}.
      - if: result == 'corrupted'
        add: { corruption: 1 }
      # A roll cannot be sized by an earlier one, so each degree is a pass that may be skipped.
      - each: 4
        steps:
          - if: result == 'cast' and check >= target + 4 * (n - 1)
            roll: damage = (spell.dice)

  rest:
    approval: true
    steps:
      - set: { spells.lost: false }
      - add: { stamina: 1, hp: 1 }

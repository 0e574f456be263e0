name: Techniques and forms

# In the manner of Ars Magica. A spell joins one of five techniques to one of ten forms, and the caster adds
# their score in each to a stress die. Falling short costs fatigue.

tables:
  techniqueAt: { create: 1, perceive: 2, change: 3, destroy: 4, control: 5 }
  formAt: { animal: 1, water: 2, air: 3, body: 4, plant: 5, fire: 6, image: 7, mind: 8, earth: 9, magic: 10 }
  penalty: { 0: 0, 2: -1, 3: -3, 4: -5 }

sheet:
  stamina: { number: 1, min: -3, max: 5 }
  techniques: { number: 0, min: 0, size: 5 }
  forms: { number: 0, min: 0, size: 10 }
  fatigue: { counter: 5, start: 0 }
  warping: { number: 0, min: 0 }

spell:
  technique:
    choice: [create, perceive, change, destroy, control]
  form:
    choice: [animal, water, air, body, plant, fire, image, mind, earth, magic]
  level: { number: 5, min: 1, max: 100 }

alerts:
  - if: fatigue == 5
    say: falls unconscious

actions:
  cast:
    spell: true
    inputs:
      aura: { number: 0, min: -10, max: 10 }
      botchDice: { number: 1, min: 0, max: 20 }
    let:
      score: techniques[techniqueAt[spell.technique]] + forms[formAt[spell.form]] + stamina + aura + penalty[fatigue]
    needs:
      - that: fatigue < 5
        else: Nobody casts while unconscious.
    steps:
      # A 10 is a zero, and may botch. A 1 doubles the next die. Here it can do so twice, not for ever.
      - roll: first = 1d10
      - if: first == 1
        roll: second = 1d10
      - if: second == 1
        roll: third = 1d10
      - if: first == 10
        roll: botches = (botchDice)d10s=10
      - show: total = score + (if third > 0 then 4 * third else if second > 0 then 2 * second else first % 10)
      - outcome: result
        cases:
          botch: botches > 0
          cast: total >= spell.level
          cast with effort: total >= spell.level - 10
          failed: otherwise
      - if: result != 'cast'
        add: { fatigue: 1, warping: botches }

  recover:
    steps:
      - add: { fatigue: -1 }

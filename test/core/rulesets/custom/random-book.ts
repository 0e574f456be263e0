/** Small random books that use every part of the format, with few enough dice to go through every way that they fall. */

const ROLLS = [
  '1d4',
  '2d3 - (a)',
  '(a)d2kh1',
  '3d3kl2 + 1',
  '1d3 - 1d2',
  '2dF',
  '2d3s>=2ds=3',
  '2d3ro=1',
  '2d3ro<=2kh1',
  '1d4min2max3',
  '2d3xo=3',
  '3d3s=3f=1',
  '(die) + (b)',
  '(b)',
  '-(repeat(die, a))',
];

export function randomBook({ int, pick, chance }) {
  let names = 0;
  const number = (seen, depth = 0) => {
    const inner = () => number(seen, depth + 1);
    const leaves = [() => String(int(0, 4)), () => pick(seen.numbers), () => pick(seen.numbers.slice(-2))];
    if (seen.rolls.length > 0) leaves.push(() => `count(${pick(seen.rolls)}, ${int(1, 2)}, ${pick(['2', '3', 'a'])})`);
    const branches = [
      () => `(${inner()} ${pick(['+', '-', '*', '/', '%'])} ${inner()})`,
      () => `${pick(['min', 'max'])}(${inner()}, ${inner()})`,
      () => `(if ${flag(seen, depth + 1)} then ${inner()} else ${inner()})`,
      () => `${pick(['steps', 'row'])}[${inner()}]`,
    ];
    return pick(depth < 2 && chance(0.6) ? branches : leaves)();
  };
  const flag = (seen, depth = 0) =>
    seen.outcomes.length > 0 && chance(0.4)
      ? `${pick(seen.outcomes)} ${pick(['==', '!='])} '${pick(['low', 'high', 'none'])}'`
      : `${number(seen, depth + 1)} ${pick(['<', '>=', '==', '!='])} ${number(seen, 2)}`;
  const place = (seen) =>
    pick(['a', 'constructor', 'row', `row[${number(seen, 1)}]`, 'spell.toString', 'spells.toString']);

  const step = (seen, left) => {
    const [name, condition] = [`s${++names}`, chance(0.4) && { if: flag(seen) }];
    const kind = pick(['roll', 'roll', 'roll', 'show', 'show', 'outcome', 'write', 'say', 'each']);
    if (kind === 'roll' && left.rolls >= left.times) {
      left.rolls -= left.times;
      const dice = pick(ROLLS);
      seen.numbers.push(name);
      seen.rolls.push(name);
      return {
        ...condition,
        roll: `${name} = ${dice}`,
        ...((dice.includes('xo') || chance(0.2)) && { cap: int(0, 7) }),
      };
    }
    if (kind === 'each' && left.times === 1) {
      const inner = { numbers: [...seen.numbers, 'n'], rolls: [...seen.rolls], outcomes: [...seen.outcomes] };
      left.times = 2;
      const steps = Array.from({ length: int(2, 4) }, () => step(inner, left));
      left.times = 1;
      seen.numbers.push(...inner.numbers.slice(seen.numbers.length + 1));
      return { ...condition, each: pick([2, 2, 'a']), steps };
    }
    if (kind === 'outcome') {
      const cases = { low: flag(seen), high: 'otherwise' };
      seen.outcomes.push(name);
      return { ...condition, outcome: name, cases };
    }
    if (kind === 'write') return { ...condition, [pick(['add', 'set'])]: { [place(seen)]: number(seen) } };
    if (kind === 'say') return { ...condition, say: `It is {${number(seen)}}, {${flag(seen)}} and {die}.` };
    const show = `${name} = ${number(seen)}`;
    seen.numbers.push(name);
    return { ...condition, show };
  };

  const onSheet = () => ({ numbers: ['a', 'b', 'constructor'], rolls: [], outcomes: [] });
  const [seen, left] = [onSheet(), { rolls: 3, times: 1 }];
  return {
    name: 'At random',
    tables: { steps: { 0: 1, 2: -1, 5: 3 } },
    sheet: {
      a: { number: int(0, 2), min: 0, max: 2 },
      b: { formula: `a - ${int(0, 2)}` },
      constructor: { counter: `3 + b`, start: int(0, 3) },
      row: { counter: 'n + a', size: 3 },
      die: { dice: pick(['1d2', 0, '1d2+1']) },
    },
    spell: { toString: { number: 1, min: 0, max: 3 } },
    harm: ['row1', 'constructor'],
    alerts: [{ if: flag(onSheet()), say: 'is alerted' }],
    when: { roundStart: [{ if: flag(onSheet()), add: { row: number(onSheet()), 'spells.toString': 1 } }] },
    actions: {
      valueOf: {
        spell: true,
        spend: chance(0.3) ? { 'row[a]': 1 } : {},
        steps: Array.from({ length: int(3, 7) }, () => step(seen, left)),
      },
    },
  };
}

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readNotation2 } from '../../../src/core/dice/notation-2.ts';
import { attempt, Refusal } from '../../../src/core/rules/refusal.ts';
import { parseDice, readDice } from '../../../src/input/dice/read.ts';
import { SPELLINGS } from '../../../src/input/dice/spellings.ts';
import { anyRoll } from '../../core/dice/arbitraries.ts';

const RUNS = Number(process.env.DICE_RUNS ?? 1000);

/** Rows of "typed → what it gives", several to a line. */
const rows = (table) =>
  table
    .trim()
    .split(/\s*[|\n]\s*/)
    .map((row) => row.split(/ *→ */));

describe('typed dice', () => {
  it.each(
    rows(`
    D20 + 3 → 1d20+3 | d% → 1d100 | 4df → 4dF | 02d006 → 2d6 | 2d 6 → 2d6 | ２Ｄ６＋３ → 2d6+3 | d20 − 1 → 1d20-1
    d8×2 → 1d8*2 | 3d8÷2 → floor(3d8/2) | 6d10 ≥ 7 → 6d10s>=7 | d(66) → 1d(66) | 2d66 → 2d66 | d(8) → 1d8
    d8ro → 1d8ro=1 | d8ro1 → 1d8ro=1 | d8rr → 1d8rr=1 | d8rr3 → 1d8rr=3 | d8rr<2 → 1d8rr=1 | d8ir3 → 1d8rr<=3
    d8x → 1d8! | d8ie → 1d8! | d8x>7 → 1d8! | d8!7 → 1d8x=7 | d8ie7 → 1d8x>=7 | d8xo → 1d8xo=8 | d8xo2 → 1d8xo=2
    d8!!8 → 1d8!! | d8!!7 → 1d8!!=7 | d8o7 → 1d8!!>=7 | d8!!>=7 → 1d8!!>=7 | 3d8m2ma7 → 3d8min2max7 | d8mi2 → 1d8min2
    3d8k → 3d8kh1 | 3d8 k2 → 3d8kh2 | 3d8l2 → 3d8kl2 | 3d8kl → 3d8kl1 | 3d8d → 3d8kh2 | 3d8pl2 → 3d8kh1 | 3d8ph → 3d8kl2
    3d8kh3 → 3d8 | 3d8!kh3 → 3d8!kh3 | 3d8!d1 → 3d8!dl1 | 3d8!!d1 → 3d8!!kh2 | 3d8xo7ph1 → 3d8xo=7dh1
    3d8t5 → 3d8s>=5 | 3d8tl3 → 3d8s<=3 | 3d8u1 → 3d8s=1 | 3d8s>=8 → 3d8s=8 | 3d8!!s>=8 → 3d8!!s>=8 | 3d8t5t8 → 3d8s>=5ds=8
    3d8ds8f1t5x → 3d8!s>=5ds=8f=1 | 3d8cs>5df<3 → 3d8s>=6f<=2 | 3d8xocs7 → 3d8xo=8s=7 | 3d8s>=5ro1 → 3d8ro=1s>=5
    d100<=45 → (1d100)<=45 | 2d20kh>=15 → (2d20kh1)>=15 | 2d20d1>=25 → (2d20kh1)>=25 | 3d6<=7 → (3d6)<=7
    5d10>=11 → (5d10)>=11 | 2d6=6 → 2d6s=6 | 3d10>=6f1 → 3d10s>=6f=1 | 3d10>=8! → 3d10!s>=8 | 4d6>=5+1 → 4d6s>=5+1
    5d10!!k4>=15 → 5d10!!kh4s>=15 | 2d6[fire]>=5 → (2d6)>=5 | 4dF-1>=-2 → (4dF-1)>=-2 | 3#d20>=9 → 3#(1d20)>=9
    1#d6 → 1d6 | 3 # d6 → 3#1d6 | 3 2d6+1 → 3#2d6+1 | repeat(d20+2>=9, 4) → 4#(1d20+2)>=9 | dd48*2 → (1d4*10+1d8)*2
    {d6,d8}k → max(1d6,1d8) | (d6,d8,2)kl → min(1d6,1d8,2) | 3×2+d6 → 3*2+1d6 | 2*d6/3[half]+1 → floor(2*1d6/3)+1
    d6--1 → 1d6+1 | d6+(-1) → 1d6-1 | d6-(-(2-d4)) → 1d6+2-1d4 | d6-(-2+1) → 1d6-(-2+1) | 2*(3*(d6)) → 2*3*1d6
    (-d6)*2 → (-1d6)*2 | -(1d6*2) → -1d6*2 | 1--d6/2 → 1+floor(1d6/2) | round((d6+1)/2)/3 → floor(round((1d6+1)/2)/3)
    200d1000+1000000 → 200d1000+1000000 | d1*1000000*1000000 → 1d1*1000000*1000000`),
  )('%s is %s', (typed, normal) => {
    expect(parseDice(typed).text).toBe(normal);
  });

  it.each(
    rows(`
    d20+5 Dex save → Dex save | d20 dégâts → dégâts | d20 #2 of 3, with adv → 2 of 3, with adv | d20 // to hit +1 → to hit +1
    d20+1 !Über 9 → Über 9 | d20[a] ! hit → hit | ｄ２０　＃攻撃🎲 → 攻撃🎲 | 3d6<=12 Stealth → Stealth | d20 #`),
  )('%s has the comment %s', (typed, comment) => {
    expect(readDice(typed).comment).toBe(comment);
  });

  it.each(
    rows(`
    2d8ro<3 → 2d8ro<=3 2d8ro<=2 | 6d10>7 → 6d10s>=7 6d10s>=8 | d20+2>9 → (1d20+2)>=9 (1d20+2)>=10
    2d8>=5 → (2d8)>=5 2d8s>=5 | 3d6<=6 → (3d6)<=6 | d20+d4>=15 → (1d20+1d4)>=15 | 4dF>=2 → (4dF)>=2
    3d8!>=7 → 3d8x>=7 3d8!s>=7 | 3d8!>5 → 3d8x>=5 3d8!s>=5 3d8x>=6 3d8!s>=6 | 3d8!k+1 → 3d8!!kh1+1 3d8kh1+1
    3d8xokh1 → 3d8!!kh1 3d8kh1 | d8r1+2 → 1d8ro=1+2 1d8rr=1+2 | d8ro3 → 1d8ro=3 1d8ro<=3 | d8e → 1d8! 1d8xo=8
    5d8t5f2 → 5d8s>=5f=2 5d8s>=5f<=2 | 3d8x5 → 3d8*5 3d8x=5 3d8s>=5ds=8 | 3d8x10 → 3d8*10 | 5d8cs>=6 → 5d8s>=6 5d8
    5d8t8 → 5d8s=8 | 2d8t9 → (2d8)>=9 | 5d8t5t7 → 5d8s>=5ds=7 5d8s>=5ds>=7 | +d20+3 → 2d20kh1+3 1d20+3
    2#-d20 → 2#2d20kl1 2#-1d20 | d4+d20ro1 with advantage → 1d4+2d20ro=1kh1 | d20>=9 dis → (2d20kl1)>=9
    d666 → 1d6*100+1d6*10+1d6 1d(666) | 3x(2d8+1) → 3#2d8+1 3*(2d8+1) | 3 × d8 → 3#1d8 3*1d8 | 3 d8 → 3d8 3#1d8
    3d8 ! 2 → | 3d8 ! cold 2 → 3d8! 3d8 | 3d8 !+1 → 3d8!+1 | 9-d8/2 → 9-floor(1d8/2) 9-ceil(1d8/2)
    d8/2+d6/2 → floor(1d8/2)+floor(1d6/2) ceil(1d8/2)+ceil(1d6/2) | (d8/2) → floor(1d8/2) ceil(1d8/2)
    d8/2>=3 → (floor(1d8/2))>=3 (ceil(1d8/2))>=3 | 3d8 // 2 → floor(3d8/2) | 7k4+5 → 7d10!!kh4+5`),
  )('%s is refused, with the offers %s', (typed, listed) => {
    const { code, message, extra } = attempt(() => parseDice(typed));
    expect([code, extra.errors[0].field, extra.offers?.join(' ') ?? '']).toEqual(['invalid-field', 'dice', listed]);
    for (const offer of extra.offers ?? []) expect(message).toContain(offer);
  });

  it('keeps the comment beside its offers', () => {
    expect(attempt(() => parseDice('2d6>=5 Climb')).extra.comment).toBe('Climb');
  });

  it.each(
    rows(`
    2d6 3 → 5 | 2d → 2 | 2d6+ → 4 | --1d6 → 2 | 1d6*-1 → 5 | 2d6+1.5 → 6 | 7+2 → 1 | d6🎲 → 3 | ٢d6 → 1 | d6[a[b]] → 3
    0d6 → 1 | 200d6+d4 → 7 | 101#2d6 → 5 | 0#d6 → 1 | d0 → 2 | d1001 → 2 | d6+1000001 → 4 | d6/0 → 4 | d6/d4 → 4
    d2*1000000*1000000 → 1 | 4d6kh5 → 4 | 4d6kh 3 → 7 | 4d6d4 → 4 | 4d6l → 4 | 4d6kh3d1 → 7 | 4d6kh3ro1 → 7
    4d6>=5kh2 → 7 | 4d6max5min2 → 8 | 4d6min5max2 → 8 | 4d6min7 → 4 | 4d6!min2 → 5 | 4dF! → 4 | d1! → 3 | 4d6rr<=6 → 4
    4d6s5 → 4 | 4d6s >=5 → 4 | 4d6f1 → 4 | 4d6s<=3f1 → 8 | 4d6s>=5ds>=4 → 8 | 2d6=7 → 4 | d20+5=15 → 6 | dd61 → 1
    floor(d6) → 9 | floor(d6+1/2) → 9 | max(d6) → 7 | {d6}kh1 → 4 | (d6,d8)k1 → 8 | {d6,d8}kh2 → 8 | d20#hit → 4
    d20 ab → 5 | d20 hit 2 → 9 | d20+1 max damage → 7 | d20 for half → 9 | d20 攻撃 → 5 | d20+1 ! a → 7 | d20// hit → 4`),
  )('%s is refused at character %s, with no offers', (typed, position) => {
    const { message, extra } = attempt(() => parseDice(typed));
    expect([/character (\d+)/.exec(message)[1], extra.offers]).toEqual([position, undefined]);
  });

  it.each([
    ['  ', 'is empty; write a roll such as 2d6+3'],
    ['2d6+ ', 'after character 4 ("+"), expected dice such as 2d6, or a number'],
    ['d6\u001b[2J', 'at character 3 (U+001B), expected +, - or the end of the roll'],
    [`d6 #${'🎲'.repeat(197)}`, 'must be at most 200 characters'],
    [`${'d6+'.repeat(50)}d6`, 'at character 1 ("d"), the roll passes 200 characters when written in full'],
  ])('%j is refused in words', (typed, problem) => {
    expect(attempt(() => parseDice(typed)).message).toBe(`dice: ${problem}`);
  });

  it('read alike in capitals and at full width', () => {
    const wide = (text) => text.replace(/./g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));
    fc.assert(
      fc.property(anyRoll, ({ text }) => {
        expect([parseDice(text.toUpperCase()).text, parseDice(wide(text)).text]).toEqual([text, text]);
      }),
      { seed: 2, numRuns: 200 },
    );
  });

  it('give a normal spelling, or a refusal that names a character which is there and offers only normal spellings', () => {
    const signs = [
      ...' 01246+-*/×(){},[]#<>=%🎲',
      '>=',
      '<=',
      'd6',
      '2d6',
      '5d10',
      'dF',
      'dd66',
      'd66',
      'floor(',
      ' adv',
    ];
    const pieces = fc.array(fc.constantFrom(...signs, ...Object.keys(SPELLINGS)), { maxLength: 6 });
    const junk = fc.oneof({ weight: 9, arbitrary: pieces.map((all) => all.join('')) }, fc.string({ unit: 'binary' }));
    const property = fc.property(fc.constantFrom('2', 'd20', '4d6', '3#(d8'), junk, (start, rest) => {
      const text = start + rest;
      const read = attempt(() => parseDice(text));
      if (!(read instanceof Refusal)) return void expect(readNotation2(read.text)).toEqual(read);
      const [, position, plain, code] = /^dice: \w+ character (\d+) \((?:"(.)"|U\+(\w+))\), /.exec(read.message);
      expect([...text][position - 1]).toBe(plain ?? String.fromCodePoint(Number.parseInt(code, 16)));
      for (const offer of read.extra.offers ?? []) expect(readNotation2(offer).text).toBe(offer);
    });
    fc.assert(property, { seed: 3, numRuns: 3 * RUNS });
  });

  it('offer only the first few readings of a roll that is doubtful all through', () => {
    expect(attempt(() => parseDice(Array(20).fill('d6r1').join('+'))).extra.offers).toHaveLength(8);
  });
});

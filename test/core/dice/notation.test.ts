import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diceField, diceText, parseDice } from '../../../src/core/dice/notation.ts';
import { attempt, Refusal } from '../../../src/core/rules/refusal.ts';
import { anyExpression } from './arbitraries.ts';

const seeded = { seed: 20, numRuns: 500 };

describe('dice notation', () => {
  it.each([
    ['2d6+3', '2d6+3'],
    ['d20', '1d20'],
    ['d%', '1d100'],
    ['4d6kh3', '4d6kh3'],
    ['2d20kl1', '2d20kl1'],
    ['2d20kh', '2d20kh1'],
    ['3d6!', '3d6!'],
    ['5d10>=7', '5d10>=7'],
    ['4df', '4dF'],
    ['+d8-2d4+0-1', '1d8-2d4+0-1'],
    ['-3+d6', '-3+1d6'],
    ['02d006', '2d6'],
    [' 4 D 6 K H 3 + 1 ', '4d6kh3+1'],
    ['\ufeff2d6\u00a0+\t3\r\n', '2d6+3'],
    ['d20 − 1', '1d20-1'],
    ['d20–1', '1d20-1'],
    ['5d10 ≥ 7', '5d10>=7'],
    ['5d10≤3', '5d10<=3'],
    ['100d1000+100d2+1000000', '100d1000+100d2+1000000'],
  ])('reads %j as %s', (typed, normal) => {
    expect(diceText(parseDice(typed))).toBe(normal);
  });

  it.each([
    ['2d6 3', 'at character 5 ("3"), expected +, - or the end of the roll'],
    ['1 0d6', 'at character 3 ("0"), expected +, - or the end of the roll'],
    ['2x6', 'at character 2 ("x"), expected +, - or the end of the roll'],
    ['2d', 'after character 2 ("d"), expected the number of sides, % or F'],
    ['2d6+ ', 'after character 4 ("+"), expected dice such as 2d6, or a number'],
    ['2d6++1', 'at character 5 ("+"), expected dice such as 2d6, or a number'],
    ['d20+5≥15', 'at character 6 ("≥"), expected +, - or the end of the roll'],
    ['2d6+1.5', 'at character 6 ("."), expected +, - or the end of the roll'],
    ['0d6', 'at character 1 ("0"), a roll has 1 to 200 dice in all'],
    ['200d6+d4', 'at character 7 ("d"), a roll has 1 to 200 dice in all'],
    ['9999999d999999999', 'at character 1 ("9"), a roll has 1 to 200 dice in all'],
    ['d0', 'at character 2 ("0"), a die has 1 to 1000 sides'],
    ['d1001', 'at character 2 ("1"), a die has 1 to 1000 sides'],
    ['d6+1000001', 'at character 4 ("1"), a number is at most 1000000'],
    ['4d6k3', 'at character 5 ("3"), expected kh or kl'],
    ['4d6kh5', 'at character 6 ("5"), keep at least 1 die and at most the 4 rolled'],
    ['4d6kl0', 'at character 6 ("0"), keep at least 1 die and at most the 4 rolled'],
    ['4dF!', 'at character 4 ("!"), Fudge dice do not explode'],
    ['5d10!=1', 'at character 5 ("!"), != could mean "explode" or "not equal"; use >= or <='],
    ['5d10>=', 'after character 6 ("="), expected the number to compare each die with'],
    ['5d10>1001', 'at character 6 ("1"), no die shows more than 1000'],
    [' 7+2', 'at character 2 ("7"), expected some dice, such as 2d6+3'],
    ['d6🎲', 'at character 3 (U+1F3B2), expected +, - or the end of the roll'],
    ['d6\u001b[2J', 'at character 3 (U+001B), expected +, - or the end of the roll'],
    ['2d6\u212ah1', 'at character 4 (U+212A), expected +, - or the end of the roll'],
    ['٢d6', 'at character 1 (U+0662), expected dice such as 2d6, or a number'],
    [`${'d6+'.repeat(50)}d6`, 'at character 151 ("d"), the roll passes 200 characters when written in full'],
    ['  ', 'is empty; write a roll such as 2d6+3'],
  ])('refuses %j %s', (typed, problem) => {
    const refusal = attempt(() => parseDice(typed));
    expect([refusal.kind, refusal.message]).toEqual(['invalid', `dice: ${problem}`]);
  });

  it('reads back the normal spelling of any roll, which the field accepts', () => {
    fc.assert(
      fc.property(anyExpression, (expression) => {
        expect(parseDice(diceField.parse(diceText(expression)))).toEqual(expression);
      }),
      seeded,
    );
  });

  it('reads any roll alike in any letter case, and with spaces anywhere but inside a number', () => {
    fc.assert(
      fc.property(anyExpression, fc.infiniteStream(fc.nat(3)), (expression, choices) => {
        const typed = diceText(expression).replace(/\d+|./g, (token) =>
          [token, token.toUpperCase(), ` ${token.toLowerCase()}`, `${token}\u00a0 `].at(choices.next().value),
        );
        expect(parseDice(typed)).toEqual(expression);
      }),
      seeded,
    );
  });

  it('reads any text as a roll, or refuses it by naming a character that is really there', () => {
    const nearMiss = fc.string({ unit: fc.constantFrom(...'0126ddkhlF%!<>=+-−≥ x🎲'), minLength: 1, maxLength: 8 });
    const property = fc.property(fc.oneof(nearMiss, fc.string({ unit: 'binary' })), (junk) => {
      const text = `2${junk}`;
      const read = attempt(() => parseDice(text));
      if (!(read instanceof Refusal)) return void expect(parseDice(diceText(read))).toEqual(read);
      const [, position, plain, code] = /^dice: \w+ character (\d+) \((?:"(.)"|U\+(\w+))\), /.exec(read.message);
      expect([...text][position - 1]).toBe(plain ?? String.fromCodePoint(Number.parseInt(code, 16)));
    });
    fc.assert(property, { ...seeded, numRuns: 3000 });
  });

  it('points at a stray character wherever it is put between the parts of a roll', () => {
    fc.assert(
      fc.property(anyExpression, fc.nat(), (expression, choice) => {
        const parts = diceText(expression).match(/\d+|[<>]=|./g);
        const before = parts.splice(0, choice % (parts.length + 1)).join('');
        expect(() => parseDice(`${before}?${parts.join('')}`)).toThrow(`at character ${before.length + 1} ("?")`);
      }),
      seeded,
    );
  });

  it('limits the field to 200 characters, and leaves the parsing to the command', () => {
    const accepted = ['x'.repeat(200), 'x'.repeat(201), ''].map((text) => diceField.safeParse(text).success);
    expect(accepted).toEqual([true, false, false]);
  });
});

import { describe, expect, it } from 'vitest';
import { rulesOf } from '../../../src/core/game/rules.ts';
import { readRulebook } from '../../../src/input/rulebook/read.ts';
import { readSpreadsheet, SPREADSHEET_BYTES } from '../../../src/input/spreadsheet/read.ts';

const fieldsOf = (game) => rulesOf(game).commands.get('add-spells').json.properties.spells.items.properties;
const FIFTH = fieldsOf({ ruleset: 'custom', rulebook: readRulebook('5e') });
const read = (file, fields = FIFTH) => readSpreadsheet(file, fields);
const spellsIn = (file, fields) => read(file, fields).rows.map(({ spell }) => spell);

const ROWS = [
  ['Name', 'Level', 'Ritual'],
  ['Épée; ardente', '3', 'no'],
  ['Alarm', '1', 'yes'],
];
const SPELLS = [
  { name: 'Épée; ardente', level: 3, ritual: false },
  { name: 'Alarm', level: 1, ritual: true },
];
const saved = (separator, end = '\n', rows = ROWS) =>
  rows.map((row) => row.map((cell) => (cell.includes(separator) ? `"${cell}"` : cell)).join(separator) + end).join('');

describe('a spreadsheet', () => {
  it.each(
    Object.entries({
      'Google Sheets': Buffer.from(saved(',', '\r\n').trimEnd()),
      'Excel’s CSV UTF-8': Buffer.from(`\ufeff${saved(',', '\r\n')}`),
      'Excel’s CSV, in Europe': Buffer.from(
        saved(';', '\r\n').replace('no', 'FALSCH').replace('yes', 'WAHR'),
        'latin1',
      ),
      'Excel’s Unicode text': Buffer.from(`\ufeff${saved('\t', '\r\n')}`, 'utf16le'),
      'an old Mac': saved(',', '\r'),
      'a line for Excel first': `sep=;\n${saved(';')}`,
      'a title and gaps': `Spells,,\nof Mira,,\n,,\n${saved(',', '\n,,\n')},,FALSE\n`,
      'a row of totals': `${saved(',')}Total,4,\n`,
      'spaces after commas': saved(', '),
      'an empty first column': saved(
        ',',
        '\n',
        ROWS.map((row) => ['', ...row, '']),
      ),
      'the header again': saved(',', '\n', [...ROWS.slice(0, 2), ROWS[0], ROWS[2]]),
      'other headers': saved('\t').replace('Name\tLevel\tRitual', 'SPELL_NAME\tLvl.\tRitual?'),
    }),
  )('reads the same from %s', (_, file) => {
    expect(spellsIn(file)).toEqual(SPELLS);
    expect(read(file).errors).toEqual([]);
  });

  it('reads cells as people write them, and leaves what is not plain as it is', () => {
    const levels = ['Cantrip', '3rd', '2nd-level', 'Level 4', '5.0', '—', '1.000', '1-2'];
    expect(
      spellsIn(`title;Spell Level\n${levels.map((level) => `A;${level}`).join('\n')}`).map(({ level }) => level),
    ).toEqual([0, 3, 2, 4, 5, undefined, '1.000', '1-2']);
    expect(spellsIn('Spell,Save,Conc.,Ritual\nA,DEX,C,✓\nB,Wis save,,maybe')).toEqual([
      { name: 'A', save: 'Dexterity', concentration: true, ritual: true },
      { name: 'B', save: 'Wisdom', ritual: 'maybe' },
    ]);
    expect(spellsIn('Name,Duration\nA,Until dismissed', fieldsOf({ ruleset: 'spirit' }))[0].duration).toBe(3);
  });

  it('takes a gap among ticks as no, where the book’s default is yes', () => {
    expect(spellsIn('Name,Prepared\nA,x\nB,').map(({ prepared }) => prepared)).toEqual([true, false]);
    expect(spellsIn('Name,Prepared\nA,no\nB,').map(({ prepared }) => prepared)).toEqual([false, undefined]);
  });

  it('takes a list of names, with a header or without', () => {
    for (const top of ['', 'Spell\n', 'Spells\nName\n'])
      expect(spellsIn(`${top}Alarm\nBless\n`)).toEqual([{ name: 'Alarm' }, { name: 'Bless' }]);
  });

  it('says what it passed over, and counts the lines inside a cell', () => {
    const { rows, passedOver, errors } = read(
      'Mira’s book\r\nName,Notes,Level\r\nA,"one\r\ntwo",1\r\n\r\nB,,2\r\n,,3\r\nC,x,y,4\r\n,an aside,',
    );
    expect(rows.map(({ line }) => line)).toEqual([3, 6]);
    expect(errors.map(({ line }) => line)).toEqual([7, 8]);
    expect(passedOver).toEqual(['Columns that this game does not use: “Notes”.', 'Lines that hold no spell: 1, 9.']);
  });

  it.each([
    ['', 'There are no spells in it.'],
    ['Name,Level\n', 'There are no spells in it.'],
    ['Alarm,1\nBless,1', 'Line 1: No column is headed “Name” or “Spell”.'],
    ['Name,Spell\nMira,Bless', 'Line 1: “Name” and “Spell” could each be the spell’s name.'],
    ['Name,Level\nA,1\n"B,2\nC,3', 'Line 3: A quotation mark opens a cell'],
    [Buffer.from('PK\x03\x04\x14\x00'), 'Save or download the sheet as CSV'],
    ['a'.repeat(SPREADSHEET_BYTES + 1), 'at most 1024 KB'],
    ['a\n'.repeat(5001), 'at most 5000 rows'],
  ])('refuses file %#, and says why', (file, why) => {
    expect(() => read(file)).toThrow(why);
  });
});

/** The limits of a book, and of one use of an action. Part of the format: what they allowed must replay for ever. */
export const BOOK_LIMITS = {
  bytes: 30_000,
  /** A row counts each of its positions. */
  fields: { sheet: 100, spell: 20, inputs: 20 },
  actions: 25,
  writtenSteps: 100,
  /** Of a choice, or the cases of an outcome. */
  options: 25,
  size: 20,
  tableDepth: 3,
  name: 30,
  text: 80,
  formula: 500,
  /** Once they are filled in. */
  words: 200,
  nesting: 20,
  passes: 20,
  steps: 200,
  dice: 500,
  /** Of `when` in one entry, as `checkTime` counts it: about a second's worth. */
  timeWork: 300_000_000,
  sheetBytes: 40_000,
  errors: 10,
} as const;

/** Something that the person at the terminal can put right. It is shown as one line, with no stack. */
export class SetupError extends Error {}

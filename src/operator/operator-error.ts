/** Why an operator's command cannot go on, in one line that says what to do. */
export class OperatorError extends Error {}

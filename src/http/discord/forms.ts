import type { APILabelComponent, APIModalInteractionResponse } from 'discord-api-types/v10';
import { type Field, hintFor, wordsFor } from './fields.ts';
import { labelOf, shortened } from './labels.ts';

const MODAL = 9;
const [SELECT, TEXT_INPUT, LABEL] = [3, 4, 18] as const;
const [SHORT, PARAGRAPH] = [1, 2] as const;
/** Of a form's title, and of each label in it. */
const HEADING = 45;
const INPUT_LENGTH = 4000;
/** In one form. */
export const INPUTS = 5;

function inputOf(field: Field, typed: string | undefined): APILabelComponent['component'] {
  const { name: custom_id, required, schema, list } = field;
  const words = schema.type === 'boolean' ? ['no', 'yes'] : wordsFor(field);
  if (words && !list) {
    const options = words.map((value) => ({ label: labelOf(value), value, ...(value === typed && { default: true }) }));
    return { type: SELECT, custom_id, required, min_values: Number(required), options };
  }
  const style = list || schema['x-text'] === 'prose' ? PARAGRAPH : SHORT;
  const max_length = Math.min(INPUT_LENGTH, Math.max((!list && schema.maxLength) || INPUT_LENGTH, typed?.length ?? 0));
  return {
    type: TEXT_INPUT,
    custom_id,
    required,
    style,
    max_length,
    ...(typed && typed.length <= max_length && { value: typed }),
  };
}

/** A modal with an input for each field, filled in with what `typed` has under its name. */
export function formOf(
  customId: string,
  title: string,
  fields: readonly Field[],
  typed: Readonly<Record<string, string>> = {},
): APIModalInteractionResponse {
  const components = fields.map((field): APILabelComponent => {
    const hint = hintFor(field);
    return {
      type: LABEL,
      label: shortened(labelOf(field.name), HEADING),
      description: hint && shortened(hint, 100),
      component: inputOf(field, typed[field.name]),
    };
  });
  return { type: MODAL, data: { custom_id: customId, title: shortened(title, HEADING), components } };
}

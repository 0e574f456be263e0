import {
  ButtonStyle,
  ComponentType,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
  ApplicationCommandOptionType as Option,
  TextInputStyle,
} from 'discord-api-types/v10';
import * as z from 'zod';

/** What Discord's documentation allows. Lengths are in UTF-16 units, the strictest way to count them. */

const text = (max) =>
  z
    .string()
    .refine((value) => value.trim() !== '' && value.length <= max, `must have 1 to ${max} characters`)
    .refine((value) => value.isWellFormed(), 'holds half a character');
const distinct = (values) => new Set(values).size === values.length;
const name = z.string().regex(/^[a-z0-9_-]{1,32}$/);
const choices = z.array(z.strictObject({ name: text(100), value: text(100) })).max(25);

const named = { name, description: text(100) };
const basic = { ...named, required: z.boolean().optional() };
const bound = z.int().optional();
const listOf = (option) =>
  z
    .array(option)
    .max(25)
    .refine((all) => distinct(all.map((one) => one.name)), 'names must differ')
    .refine((all) => all.every((one, at) => !one.required || at === 0 || all[at - 1].required), 'required first');
const options = listOf(
  z.union([
    z.strictObject({ ...basic, type: z.literal(Option.String), choices: choices.optional() }),
    z.strictObject({ ...basic, type: z.literal(Option.String), autocomplete: z.literal(true) }),
    z.strictObject({ ...basic, type: z.literal(Option.Integer), min_value: bound, max_value: bound }),
    z.strictObject({ ...basic, type: z.literal(Option.Boolean) }),
  ]),
);
const subcommands = listOf(z.strictObject({ ...named, type: z.literal(Option.Subcommand), options }));
const sizeOf = ({ name, description = '', value = '', options = [], choices = [] }) =>
  [...options, ...choices].reduce((sum, part) => sum + sizeOf(part), (name + description + value).length);

export const allowedCommands = z
  .array(
    z
      .strictObject({ ...named, options: z.union([options, subcommands]).optional() })
      .refine((command) => sizeOf(command) <= 8000, 'is too large'),
  )
  .max(100)
  .refine((all) => distinct(all.map((one) => one.name)), 'names must differ');

const button = z.strictObject({
  type: z.literal(ComponentType.Button),
  style: z.literal([ButtonStyle.Primary, ButtonStyle.Secondary]),
  label: text(80),
  custom_id: text(100),
});
const rows = z
  .array(z.strictObject({ type: z.literal(ComponentType.ActionRow), components: z.array(button).min(1).max(5) }))
  .max(5)
  .refine((all) => distinct(all.flatMap((row) => row.components.map((one) => one.custom_id))), 'ids must differ');
const embed = z.strictObject({
  title: text(256).optional(),
  description: text(4096).optional(),
  url: z.url().optional(),
  color: z.int().optional(),
  timestamp: z.iso.datetime().optional(),
  author: z.strictObject({ name: text(256) }).optional(),
  footer: z.strictObject({ text: text(2048) }).optional(),
  fields: z
    .array(z.strictObject({ name: text(256), value: text(1024), inline: z.boolean().optional() }))
    .max(25)
    .optional(),
});

export const wordsOfEmbed = ({ title, description, author, footer, fields = [] }) =>
  [title, description, author?.name, footer?.text, ...fields.flatMap((one) => [one.name, one.value])].filter(Boolean);

const { Ephemeral, SuppressEmbeds } = MessageFlags;
const message = z.strictObject({
  type: z.literal(InteractionResponseType.ChannelMessageWithSource),
  data: z
    .strictObject({
      content: text(2000).optional(),
      embeds: z.array(embed).max(10).optional(),
      components: rows.optional(),
      flags: z.literal([0, Ephemeral, SuppressEmbeds, Ephemeral | SuppressEmbeds]).optional(),
      allowed_mentions: z.strictObject({ parse: z.tuple([]), users: z.array(z.string()).max(100).optional() }),
    })
    .refine(({ content, embeds }) => content || embeds?.length, 'is empty')
    .refine(({ embeds = [] }) => embeds.flatMap(wordsOfEmbed).join('').length <= 6000, 'embeds are too large'),
});

const input = { custom_id: text(100), required: z.boolean() };
const label = z.strictObject({
  type: z.literal(ComponentType.Label),
  label: text(45),
  description: text(100).optional(),
  component: z.union([
    z.strictObject({
      ...input,
      type: z.literal(ComponentType.TextInput),
      style: z.enum(TextInputStyle),
      max_length: z.int().min(1).max(4000),
      value: text(4000).optional(),
    }),
    z.strictObject({
      ...input,
      type: z.literal(ComponentType.StringSelect),
      min_values: z.literal([0, 1]),
      options: z
        .array(z.strictObject({ label: text(100), value: text(100), default: z.boolean().optional() }))
        .min(1)
        .max(25),
    }),
  ]),
});
export const allowedModal = z.strictObject({
  type: z.literal(InteractionResponseType.Modal),
  data: z.strictObject({ custom_id: text(100), title: text(45), components: z.array(label).min(1).max(5) }),
});

/** By the type of the interaction that is answered. */
export const allowedAnswers = {
  [InteractionType.Ping]: z.strictObject({ type: z.literal(InteractionResponseType.Pong) }),
  [InteractionType.ApplicationCommand]: z.discriminatedUnion('type', [message, allowedModal]),
  [InteractionType.MessageComponent]: z.discriminatedUnion('type', [message, allowedModal]),
  [InteractionType.ModalSubmit]: message,
  [InteractionType.ApplicationCommandAutocomplete]: z.strictObject({
    type: z.literal(InteractionResponseType.ApplicationCommandAutocompleteResult),
    data: z.strictObject({ choices }),
  }),
};

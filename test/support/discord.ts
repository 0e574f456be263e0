import { generateKeyPairSync, sign } from 'node:crypto';
import {
  ChannelType,
  ComponentType,
  InteractionType,
  MessageFlags,
  ApplicationCommandOptionType as Option,
} from 'discord-api-types/v10';
import { expect } from 'vitest';
import { commandDefinitions } from '../../src/http/discord/definitions.ts';
import { allowedAnswers, wordsOfEmbed } from './discord-limits.ts';
import { newGame, PUBLIC_URL, startService } from './service.ts';

/** Plays Discord's part: sends only what the registered commands allow, signs it, and checks every answer. */

const keys = generateKeyPairSync('ed25519');
export const PUBLIC_KEY = Buffer.from(keys.publicKey.export({ format: 'jwk' }).x, 'base64url').toString('hex');

let last = 1_234_500_000_000_000_000n;
export const snowflake = () => String(++last);

export const startDiscord = (database, overrides = {}) =>
  startService(database, { discordPublicKey: PUBLIC_KEY, ...overrides });

export function signed(body, { at = Date.now(), key = keys.privateKey } = {}) {
  const timestamp = String(Math.floor(at / 1000));
  const signature = sign(null, Buffer.from(timestamp + body), key).toString('hex');
  return { body, headers: { 'X-Signature-Ed25519': signature, 'X-Signature-Timestamp': timestamp } };
}

/** `text` is what a reader sees, with escapes undone; `source` is the Markdown that was sent. */
export async function deliver(service, interaction) {
  const { status, body } = await service.request('POST', '/discord/interactions', signed(JSON.stringify(interaction)));
  expect(status).toBe(200);
  allowedAnswers[interaction.type].parse(body);
  expect(service.logged.filter(({ level }) => level === 'error')).toEqual([]);
  const { content, embeds = [], components = [], flags = 0, choices, allowed_mentions } = body.data;
  const source = [content ?? [], embeds.flatMap(wordsOfEmbed)].flat().join('\n');
  return {
    interaction,
    raw: JSON.stringify(body),
    source,
    text: source.replace(/\\(.)/g, '$1').replaceAll('\u200b', ''),
    private: (flags & MessageFlags.Ephemeral) !== 0,
    buttons: components.flatMap((row) => row.components ?? []),
    form: body.data.title && body.data,
    pinged: allowed_mentions?.users ?? [],
    choices,
  };
}

const DEFINITIONS = commandDefinitions();
const TYPES = { [Option.String]: 'string', [Option.Integer]: 'number', [Option.Boolean]: 'boolean' };

function commandData(words, values, focused) {
  const [name, sub] = words.split(' ');
  const command = DEFINITIONS.find((one) => one.name === name);
  const { options: defined = [] } = sub ? command.options.find((one) => one.name === sub) : command;
  const options = Object.entries(values).map(([name, value]) => {
    const { type, choices, autocomplete } = defined.find((one) => one.name === name) ?? {};
    expect(typeof value, `/${words} ${name}`).toBe(TYPES[type]);
    if (choices) expect(choices.map((choice) => choice.value)).toContain(value);
    if (name === focused) expect(autocomplete, `/${words} ${name} completes`).toBe(true);
    return { name, type, value, ...(name === focused && { focused: true }) };
  });
  if (!focused) expect(defined.filter((one) => one.required && !(one.name in values))).toEqual([]);
  return { id: '1', type: 1, name, options: sub ? [{ type: Option.Subcommand, name: sub, options }] : options };
}

export const newChannel = (more = {}) => ({ id: snowflake(), type: ChannelType.GuildText, ...more });
export const threadOf = (parent) => newChannel({ type: ChannelType.PublicThread, parent_id: parent.id });

/** Someone in a channel. `with` gives the same person elsewhere, with other permissions, or on another server. */
export function discordUser(setting) {
  const { service, channel, id = snowflake(), permissions = '0' } = setting;
  const who = channel.type === ChannelType.DM ? { user: { id } } : { member: { user: { id }, permissions } };
  const send = (type, data, more) =>
    deliver(service, { id: snowflake(), type, version: 1, channel, channel_id: channel.id, ...who, data, ...more });
  return {
    id,
    with: (changes) => discordUser({ ...setting, id, ...changes }),
    slash: (words, values = {}) => send(InteractionType.ApplicationCommand, commandData(words, values)),
    /** The last of the values is the one being typed. */
    async complete(words, values) {
      const data = commandData(words, values, Object.keys(values).at(-1));
      return (await send(InteractionType.ApplicationCommandAutocomplete, data)).choices;
    },
    press: ({ custom_id }, message = {}) =>
      send(InteractionType.MessageComponent, { custom_id, component_type: ComponentType.Button }, { message }),
    fill(form, values) {
      const components = form.components.map(({ type, component: { type: inner, custom_id, value, options } }) => {
        const typed = values[custom_id] ?? value ?? options?.find((one) => one.default)?.value;
        const given = inner === ComponentType.TextInput ? { value: typed ?? '' } : { values: typed ? [typed] : [] };
        return { type, component: { type: inner, custom_id, ...given } };
      });
      return send(InteractionType.ModalSubmit, { custom_id: form.custom_id, components });
    },
  };
}

export const joinLinkOf = (game, { token }) => `${PUBLIC_URL}/g/${game.id}/join#${token}`;

export const buttonFor = (reply, label) => reply.buttons.find((button) => button.label.endsWith(label));

/** A new game in a new channel, with everyone seated. `game` reaches it through the API. */
export async function discordTable(service, ruleset = 'spirit', settings = {}) {
  const game = await newGame(service, ruleset, settings);
  const channel = newChannel();
  const gm = discordUser({ service, channel });
  await gm.slash('link', { link: joinLinkOf(game, game.gm) });
  const users = {};
  for (const [name, seat] of Object.entries(game.seats)) {
    users[name] = discordUser({ service, channel });
    await users[name].slash('join', { link: joinLinkOf(game, seat) });
  }
  const entries = async () => (await service.request('GET', `${game.path}/entries?limit=1000`, game.gm)).body.records;
  return {
    ...users,
    game,
    channel,
    gm,
    stranger: discordUser({ service, channel }),
    entries,
    lastEntry: async () => (await entries()).at(-1).entry,
    addCaster: (name, seat, sheet = {}) => game.gm.send({ type: 'add-caster', name, seat, sheet }),
  };
}

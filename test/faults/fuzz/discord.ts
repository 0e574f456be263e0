import { InteractionType, ApplicationCommandOptionType as Option } from 'discord-api-types/v10';
import { commandDefinitions } from '../../../src/http/discord/definitions.ts';
import { joinLinkOf, newChannel, signed, snowflake } from '../../support/discord.ts';
import { allowedAnswers } from '../../support/discord-limits.ts';
import { commandsOf } from './commands.ts';
import { junkText, mutated, valueFor } from './values.ts';

const ROUTE = 'POST /discord/interactions';
const DEFINITIONS = commandDefinitions();
const TYPES = { [Option.String]: 'string', [Option.Integer]: 'integer', [Option.Boolean]: 'boolean' };

function optionsFor(defined = [], scene) {
  const { random } = scene;
  if (defined[0]?.type === Option.Subcommand) {
    const { type, name, options } = random.pick(defined);
    return [{ type, name, options: optionsFor(options, scene) }];
  }
  const command = {};
  return defined
    .filter(({ name, required }) => required || random.chance(['caster', 'spell', 'totem'].includes(name) ? 0.7 : 0.2))
    .map(({ type, name, choices, min_value: minimum, max_value: maximum }) => {
      const schema = { type: TYPES[type], enum: choices?.map(({ value }) => value), minimum, maximum, 'x-term': name };
      const junk = type === Option.String && !choices && random.chance(0.1);
      command[name] = junk ? junkText(random) : valueFor(schema, { ...scene, command }, name);
      return { type, name, value: command[name] };
    });
}

/** Signed interactions: each slash command, its autocomplete, and the buttons and forms that come back. */
export async function fuzzDiscord(target) {
  const { random } = target;
  const channel = newChannel();
  const member = { user: { id: snowflake() }, permissions: '0' };
  const post = (payload) => target.send(ROUTE, 'POST', '/discord/interactions', signed(JSON.stringify(payload)));

  async function interact(type, data) {
    const payload = { id: snowflake(), type, channel, member, data };
    if (random.chance(0.3)) await post(mutated({ ...payload, id: snowflake() }, random));
    const { body } = await post(payload);
    const { error } = allowedAnswers[type].safeParse(body);
    if (error) target.faults.push(`Discord would refuse ${JSON.stringify(body)} for ${JSON.stringify(data)}: ${error}`);
    return body.data ?? {};
  }

  async function followUp({ title, custom_id, components = [] }) {
    if (title) {
      const typed = components.map(({ component }) => {
        const value = valueFor({ type: 'string' }, target.scene(), component.custom_id);
        return { component: { custom_id: component.custom_id, value: random.pick([value, value, '', '2']) } };
      });
      return interact(InteractionType.ModalSubmit, { custom_id, components: typed });
    }
    const button = random.pick(components.flatMap((row) => row.components));
    if (!button) return undefined;
    const parts = button.custom_id.split(':');
    const pressed = random.chance(0.2) ? parts.with(random.int(1, parts.length - 1), junkText(random)) : parts;
    const reply = await interact(InteractionType.MessageComponent, { custom_id: pressed.join(':') });
    return reply.title && followUp(reply);
  }

  const link = { name: 'link', options: [{ name: 'link', value: joinLinkOf(target, { token: target.tokenOf(1) }) }] };
  const ours = commandsOf(target).map(({ type }) => type);
  await interact(InteractionType.ApplicationCommand, link);
  for (const { name, options: defined } of DEFINITIONS) {
    // That could unseat the GM for good. Another ruleset's command is only ever refused.
    if (name === 'remove-seat' || (!ours.includes(name) && random.chance(0.3))) continue;
    const options = optionsFor(defined, target.scene());
    const focus = random.pick(options);
    if (typeof focus?.value === 'string') {
      const typing = options.map((option) => (option === focus ? { ...option, focused: true } : option));
      await interact(InteractionType.ApplicationCommandAutocomplete, { name, options: typing });
    }
    await followUp(await interact(InteractionType.ApplicationCommand, { name, options }));
    if (['unlink', 'leave'].includes(name)) await interact(InteractionType.ApplicationCommand, link);
  }
}

import { expect, test } from 'vitest';
import { audit } from '../../../src/audit/audit.ts';
import { RULESETS } from '../../../src/core/rulesets/registry.ts';
import { discordTable, startDiscord } from '../../support/discord.ts';
import { testDatabase } from '../../support/service.ts';

const service = startDiscord(await testDatabase());

function typed(value) {
  if (Array.isArray(value)) return value.map((one) => (one.name ? `${one.name}: ${one.abjuration}` : one)).join(', ');
  return typeof value === 'object' ? typed(Object.entries(value).map((pair) => pair.join(': '))) : value;
}

const asText = (options) => Object.fromEntries(Object.entries(options).map(([name, value]) => [name, `${value}`]));

/** A command of the API as the options that someone would type. Each player has one caster, and never names it. */
function optionsFor({ type, ...fields }, by) {
  if (by) delete fields.caster;
  const flat = type === 'change' ? { casters: fields.casters, ...fields.by } : fields;
  return Object.fromEntries(Object.entries(flat).map(([name, value]) => [name, typed(value)]));
}

const SET_UP = ['add-caster', 'research', 'learn', 'give-totem'];

test.each(RULESETS)('the $id sample is played in Discord, but for its set-up, and verifies', async ({ id, sample }) => {
  const table = await discordTable(service, id, { players: sample.players, houseRules: sample.houseRules });
  const bySeat = [undefined, table.gm, ...sample.players.map((name) => table[name])];
  const played = [];

  const answerAll = async () => {
    for (
      let [prompt] = (await table.game.gm.state()).prompts;
      prompt;
      [prompt] = (await table.game.gm.state()).prompts
    ) {
      const user = bySeat[prompt.seat];
      const { buttons } = await user.slash('prompts');
      const button = (choice) => buttons.find(({ custom_id }) => custom_id.endsWith(`:${prompt.id}:${choice}`));
      const { choice, ...input } = sample.answers[prompt.kind] ?? { choice: prompt.kind === 'approve' ? 'yes' : '' };
      let reply = await user.press(button(choice) ?? button(prompt.default));
      if (reply.form) reply = await user.fill(reply.form, optionsFor(input));
      expect(reply.private, reply.text).toBe(false);
    }
  };

  for (const { by, command, meant } of sample.steps) {
    const user = by ? table[by] : table.gm;
    const client = by ? table.game.seats[by] : table.game.gm;
    if (SET_UP.includes(command.type)) {
      expect((await user.slash(command.type)).source).toContain(`/g/${table.game.id}/do/${command.type}>`);
      await client.send(command);
    } else {
      const options = optionsFor(command, by);
      const reply =
        command.type === 'add-foe'
          ? await user.fill((await user.slash('add-foe')).form, asText(options))
          : await user.slash(command.type, options);
      if (reply.private) {
        // An unlucky roll can make the rules refuse a later step. They must then refuse it in the API too.
        await expect(client.send(command), reply.text).rejects.toMatchObject({ status: 409 });
      } else {
        const { entry, link } = (await table.entries()).findLast((record) => record.entry.seat !== 0);
        expect(entry).toMatchObject({ seat: client.seat, command: { type: command.type } });
        expect(reply.source).toContain(link);
        expect((await user.slash('replay', { entry: entry.seq })).text).toContain(`#${entry.seq} verifies`);
        played.push(command.action ?? command.type);
        if (meant) {
          const { form } = await table.gm.slash('amend', { entry: entry.seq });
          const amended = await table.gm.fill(form, asText(optionsFor(meant)));
          expect(amended.private, amended.text).toBe(false);
        }
      }
    }
    await answerAll();
  }

  expect(played).toEqual(expect.arrayContaining(['start-scene', 'add-foe', 'cast', 'next-round', 'rest']));
  for (const name of sample.players) expect((await table[name].slash('sheet')).text).toContain(`played by ${name}`);
  const exported = await table.game.export();
  expect(await audit(exported)).toMatchObject({ verdict: 'verified' });
  expect(JSON.stringify(exported)).not.toMatch(/12345000000000\d{5}/);
});

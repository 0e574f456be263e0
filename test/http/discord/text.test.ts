import { expect, test } from 'vitest';
import { discordTable, joinLinkOf, startDiscord } from '../../support/discord.ts';
import { testDatabase } from '../../support/service.ts';

const service = startDiscord(await testDatabase());
const spell = (name) => ({ name, school: 'Fire', might: 3, range: 1, area: 1, duration: 0 });

/** Every kind of reply, in a game where the game, a seat, casters, spells, a label and a note all hold `text`. */
async function repliesWith(text, count) {
  const names = Array.from({ length: count }, (_, at) => `${text}${at + 10}`);
  const table = await discordTable(service, 'spirit', { name: text, players: [text] });
  const { gm, game, [text]: player } = table;
  const sheet = { spirit: 9000, spiritMax: 9000, momentum: 5, spells: names.map(spell) };
  for (const name of names) await table.addCaster(name, 2, name === names[0] ? sheet : {});
  const [caster] = names;
  const note = `${text}\n# ${text}\n`.repeat(12);
  const secret = await player.slash('roll', { dice: '200d1000', label: text, note, secret: true });
  return [
    await gm.slash('link', { link: joinLinkOf(game, game.gm) }),
    await player.slash('join', { link: joinLinkOf(game, game.seats[text]) }),
    await player.press(secret.buttons[0]),
    await player.slash('roll', { dice: '200d1000', label: text, caster, note }),
    await player.slash('replay', { entry: count + 3 }),
    await gm.slash('start-scene', { kind: 'encounter', note }),
    await gm.slash('bind', { caster, spell: caster, result: 2 }),
    await gm.slash('cast', { caster, targets: names.slice(1).join('\n'), result: 2, note }),
    await player.slash('prompts', { share: true }),
    await player.slash('sheet', { caster, share: true }),
    await player.slash('sheet', { caster: text }),
    await gm.slash('add-seat', { name: caster.replace(/<.*>/, ''), note }),
    await player.complete('bind', { caster, spell: '' }),
    await player.complete('cast', { targets: `${caster},` }),
    await player.complete('answer', { prompt: '' }),
  ].filter((reply) => !Array.isArray(reply));
}

test('no name or note can ping anyone, format, or link', async () => {
  const markup = ['@everyone', '<@&99>', '<#99>', '||s||', '~~x~~', '__u__', '**b**', '`c`', '[a](https://evil.test)'];

  const replies = await repliesWith(markup.join(' '), 3);

  for (const { source, text, pinged } of replies) {
    expect(text).toContain('@everyone');
    expect(source).not.toMatch(/^# |@everyone|<@&99>|<#99>|\|\|s|~~x|__u|\*\*b\*|`c`|https:\/\/evil/m);
    expect(source.match(/(?<=<@)\d+/g)?.filter((user) => !pinged.includes(user)) ?? []).toEqual([]);
  }
  expect(replies.flatMap(({ pinged }) => pinged)).toHaveLength(1);
});

test.each(['*', '🔥'])('with 30 of the longest names of %s, every reply fits and keeps its link', async (character) => {
  const [, , , roll, replay, , , cast, prompts, sheet] = await repliesWith(character.repeat(78), 30);

  expect(roll.source).toMatch(/\*\*\d{4,6}\*\*/);
  for (const { source } of [roll, replay, cast, sheet]) expect(source).toContain('](<http://127.0.0.1:8787/g/');
  expect(prompts.buttons).toHaveLength(10);
  expect(prompts.source).toMatch(/^5\. Waiting/m);
});

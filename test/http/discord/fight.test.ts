import { expect, test } from 'vitest';
import { buttonFor, discordTable, snowflake, startDiscord } from '../../support/discord.ts';
import { testDatabase } from '../../support/service.ts';

const service = startDiscord(await testDatabase());
const BOLT = { name: 'Bolt', school: 'Fire', might: 3, range: 1, area: 0, duration: 0 };
const SEALED = /\b(7919|6997)\b/;
const inputs = ({ components }) =>
  Object.fromEntries(components.map(({ component }) => [component.custom_id, component.value]));

/** Ana's Mira against two ghouls. */
async function fight(hp = '7919, 6997') {
  const table = await discordTable(service, 'spirit');
  await table.addCaster('Mira', 'Ana', { spirit: 50, spiritMax: 50, momentum: 5, spells: [BOLT] });
  await table.gm.slash('start-scene', { kind: 'encounter' });
  const added = await table.gm.fill((await table.gm.slash('add-foe')).form, { name: 'Ghoul', count: '2', hp });
  const damage = async () => (await table.game.gm.state()).foes.map((foe) => foe.damage);
  return { ...table, added, damage };
}

test('hit points go in by a form, and come out only in a GM’s private replies', async () => {
  const { gm, Ana, stranger, added } = await fight();

  const others = [
    added,
    await gm.slash('harm', { targets: 'ghoul 1', amount: 4 }),
    await gm.slash('summary', { share: true }),
    await gm.slash('replay', { entry: 5, share: true }),
    await gm.slash('odds harm', { targets: 'Ghoul 1', dice: 'd6', share: true }),
    ...(await Promise.all([Ana, stranger].flatMap((user) => [user.slash('summary'), user.press(added.buttons[0])]))),
  ];

  expect(added).toMatchObject({ private: false, text: expect.stringContaining('Ghoul 2') });
  for (const { raw } of others) expect(raw).not.toMatch(SEALED);
  for (const { text, private: only } of [await gm.press(added.buttons[0]), await gm.slash('summary')]) {
    expect([only, text]).toEqual([true, expect.stringMatching(/Ghoul 1: 7919.*Ghoul 2: 6997/s)]);
  }
});

test('a player’s harm waits for the GM’s buttons, and a foe that falls is told with it', async () => {
  const { gm, Ana, damage } = await fight('7');
  const ask = () => Ana.slash('harm', { targets: 'Ghoul 1, Ghoul 2', amount: 4 });

  await gm.press(buttonFor(await ask(), 'Skip'));
  const asked = await ask();
  expect((await Ana.press(buttonFor(asked, 'Apply'))).private).toBe(true);
  await gm.press(buttonFor(asked, 'Apply'));
  expect(await damage()).toEqual([4, 4]);
  const { form } = await gm.press(buttonFor(await ask(), 'Other'));
  expect(inputs(form)).toEqual({ amounts: 'Ghoul 1: 4\nGhoul 2: 4' });
  expect((await gm.fill(form, { amounts: 'Ghoul 1' })).text).toContain('needs a number');
  const applied = await gm.fill(form, { amounts: 'ghoul 2: 0' });

  expect(await damage()).toEqual([8, 4]);
  expect(applied.text).toContain('Down: Ghoul 1, with 8 damage to 7 hit points.');
});

test('a round is ordered, tagged, summed up and ended', async () => {
  const { gm, Ana, lastEntry } = await fight();

  const ordered = await gm.slash('initiative', { dice: 'd2', bonuses: `Ghoul 1: −10, <@${Ana.id}>: 10` });
  expect((await gm.complete('end-turn', { caster: 'gh' }))[0].name).toBe('Ghoul 1');
  expect((await Ana.complete('tag', { targets: '' })).map(({ name }) => name)).toEqual(['Mira']);
  await gm.slash('tag', { targets: 'Ghoul 2', tag: 'Prone', rounds: 2 });
  await Ana.press(buttonFor(ordered, 'End my turn'));
  const summary = await Ana.slash('summary', { share: true });

  expect(summary.text).toMatch(
    /1\. \*\*Mira\*\* \(1[12]\): .* done\n2\. .*unhurt · Prone \(2 rounds\)\n3\. \*\*Ghoul 1/,
  );
  expect(summary.text).toContain('Still to post: Ghoul 2 and Ghoul 1.');
  expect((await Ana.press(buttonFor(summary, 'Next round'))).text).toContain('Only a GM');
  await gm.press(buttonFor(summary, 'Next round'));
  expect((await gm.press(buttonFor(summary, 'Next round'))).text).toContain('was for round 1');
  expect((await lastEntry()).events).toContainEqual({ type: 'round-started', round: 2 });
});

test('a call pings each caster’s player, who may add a bonus', async () => {
  const { gm, Ana, lastEntry } = await fight();

  expect((await gm.slash('call', { casters: 'Mira', dice: 'd2', label: 'Dodge', against: 5 })).pinged).toEqual([
    Ana.id,
  ]);
  const [{ value: prompt }] = await Ana.complete('answer', { prompt: '' });
  await Ana.slash('answer', { prompt, choice: 'roll', bonus: 4 });

  expect((await lastEntry()).events).toContainEqual(expect.objectContaining({ type: 'rolled', passed: true }));
});

test('an amendment’s form holds the command as it stands, and changes only what is typed over', async () => {
  const { gm, Ana, lastEntry, damage } = await fight();
  await gm.slash('harm', { targets: 'Ghoul 1', dice: '2d6', label: 'Axe', direct: true });
  const [{ seq, command }, [dealt]] = [await lastEntry(), await damage()];

  const { form } = await gm.slash('amend', { entry: seq });
  expect(inputs(form)).toMatchObject({ targets: 'Ghoul 1', dice: '2d6', label: 'Axe' });
  expect((await Ana.fill(form, { targets: 'Ghoul 2' })).text).toContain('Only a GM');
  expect((await gm.fill(form, { targets: 'ghoul 2', label: '' })).private).toBe(false);

  expect(await damage()).toEqual([0, dealt]);
  expect((await lastEntry()).command.command).toEqual({ ...command, targets: ['f_5_2'], label: undefined });
  expect(inputs((await gm.slash('amend', { entry: seq })).form).targets).toBe('Ghoul 2');
  expect((await gm.slash('replay', { entry: seq })).text).toContain(`Amended in #${seq + 1}`);
  expect((await gm.slash('amend', { entry: 5 })).text).toContain('cannot be amended');
  expect((await gm.slash('amend', { entry: 3 })).source).toContain('/do/amend?entry=3');
});

test('a reading of ambiguous dice is one tap, keeps the rest of the command, and is rolled once', async () => {
  const { Ana, entries } = await discordTable(service);
  const refused = await Ana.slash('roll', { dice: '4d6>3 # Sneak', note: 'Zoë 火', secret: true });
  const message = { id: snowflake(), content: refused.source };
  expect(refused.private).toBe(true);

  const rolled = await Ana.press(refused.buttons[0], message);
  await Ana.press(refused.buttons[0], message);

  expect(rolled.private).toBe(false);
  const [, , , { secret }, ...more] = await entries();
  expect(secret.command).toMatchObject({ dice: refused.buttons[0].label, label: 'Sneak', note: 'Zoë 火' });
  expect((await Ana.press(refused.buttons[1], message)).text).toContain('made that roll already');
  expect(more).toEqual([]);
});

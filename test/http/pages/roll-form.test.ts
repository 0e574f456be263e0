import { describe, expect, it } from 'vitest';
import { fightOn } from '../../support/fights.ts';
import { seated } from '../../support/pages.ts';
import { newGame, startService, testDatabase } from '../../support/service.ts';

const service = startService(await testDatabase());

const last = async ({ gm }) => (await gm.entries({ order: 'desc', limit: 1 })).records[0];

describe('dice that rollers read in different ways', () => {
  it.each(['roll', 'secret-roll', 'call?casters=Mira', 'harm?targets=Mira', 'heal?targets=Mira', 'initiative'])(
    'are put right in one tap on %s',
    async (form) => {
      const game = await fightOn(service, 'defiant');
      const gm = await seated(service, game, game.gm.token);
      const refused = await gm.act(form, { dice: '2d6!>4', label: 'Axe', note: 'Kept' });
      const [offer] = refused.texts('.offers button');
      await refused.press(offer);

      const { entry, secret, note } = await last(game);
      const command = secret?.command ?? entry.command;
      expect([refused.status, command.dice, note?.text ?? command.note]).toEqual([422, offer, 'Kept']);
    },
  );

  it('keep their comment', async () => {
    const game = await newGame(service);
    const refused = await (await seated(service, game, game.gm.token)).act('roll', { dice: '2d6!>4 # Axe & 2' });
    await refused.press(refused.texts('.offers button')[0]);

    expect((await last(game)).entry.command.label).toBe('Axe & 2');
  });
});

describe('recent rolls', () => {
  it('are the seat’s own, newest first and each once, and one tap makes one again with the note', async () => {
    const game = await newGame(service);
    for (const label of ['Climb', undefined, 'Climb']) await game.seats.Ana.send({ type: 'roll', dice: '2d6', label });
    await game.seats.Bo.send({ type: 'roll', dice: '1d8' });
    const form = await (await seated(service, game, game.seats.Ana.token)).open('/do/roll');
    expect(form.texts('.again button')).toEqual(['2d6 · Climb', '2d6']);

    await form.press('2d6', { dice: 'd4', label: 'Half typed', note: 'Again' });
    const { entry, note } = await last(game);
    expect([entry.command, note.text]).toEqual([{ type: 'roll', dice: '2d6' }, 'Again']);
  });

  it('hold no secret of another seat, even for a GM, and none on the open form', async () => {
    const game = await newGame(service);
    await game.seats.Ana.send({ type: 'secret-roll', dice: '1d6', label: 'Steal' });
    await game.seats.Ana.send({ type: 'secret-roll', dice: '1d8', label: 'Listen', blind: true });
    const offered = async ({ token }, form) =>
      (await (await seated(service, game, token)).open(`/do/${form}`)).texts('.again button');

    expect(await offered(game.seats.Ana, 'secret-roll')).toEqual(['1d6 · Steal']);
    expect(await offered(game.seats.Ana, 'roll')).toEqual([]);
    for (const other of [game.gm, game.seats.Bo]) expect(await offered(other, 'secret-roll')).toEqual([]);
  });
});

import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { toHex } from '../../src/core/proof/bytes.ts';
import { entryLeaf } from '../../src/core/proof/leaf.ts';
import { entryPayload } from '../../src/webhooks/messages.ts';
import { HOUR, holdNext, hookedGame } from '../support/receiver.ts';
import { testDatabase } from '../support/service.ts';

const database = await testDatabase();

const hooked = (answer, more) => hookedGame(database, answer, more);

describe('what is sent', () => {
  it('is each later entry, signed, with the prompts and checkpoint that its sender was given', async () => {
    const { receiver, game, hook } = await hooked();
    const call = await game.gm.send({ type: 'call', seat: 2, dice: 'd20', label: 'Spot', note: 'Zoë: 火🔥' });
    const answer = await game.seats.Ana.send({ type: 'answer', prompt: call.prompts[0].id, choice: 'roll' });

    expect(await game.work()).toEqual([]);

    const bodies = receiver.requests.map(({ raw, headers }) => new Webhook(hook.secret).verify(raw, headers));
    expect(bodies).toEqual(
      [call, answer].map(({ entry, note, link, text, checkpoint, prompts }) => ({
        type: 'ledger.entry',
        timestamp: entry.at,
        data: { game: game.id, entry, note, link, text, checkpoint, prompts },
      })),
    );
    expect(bodies.map((body) => entryPayload.parse(body).data.prompts.length)).toEqual([1, 0]);
  });

  it('has an id that holds the entry’s hash, so that another entry with its seq is no repeat', async () => {
    const { receiver, game } = await hooked();
    const { entry } = await game.gm.send({ type: 'roll', dice: 'd6' });

    await game.work();

    expect(receiver.requests[0].headers['webhook-id']).toMatch(new RegExp(`^\\w+_${toHex(entryLeaf(entry))}$`));
  });

  it.each(['standard', 'discord'])('holds no secret roll, nor a note redacted in the queue (%s)', async (format) => {
    const { receiver, game } = await hooked(undefined, { format });
    await game.gm.send({ type: 'secret-roll', dice: '7d13', label: 'Ambush', note: 'Hush' });
    await game.gm.send({ type: 'roll', dice: 'd6', note: 'Regrettable' });
    await game.gm.send({ type: 'roll', dice: 'd6', note: 'Harmless' });
    const held = holdNext(receiver);

    const working = game.work();
    await held.arrived();
    await game.gm.send({ type: 'redact', entry: 4 });
    held.release(204);
    await working;

    const sent = receiver.requests.map(({ raw }) => raw);
    expect(sent[2]).toContain('Harmless');
    expect(sent[0]).not.toMatch(/"(proof|total|dice)"|\b7d13\b/);
    expect(sent.join()).not.toMatch(/Ambush|Hush|Regrettable/);
  });

  it('is only the types that were asked for, and the cursor passes the rest', async () => {
    const { receiver, game, hook } = await hooked(undefined, { types: ['Add Seat'] });
    await game.roll(2);
    await game.gm.send({ type: 'add-seat', name: 'Cy' });
    await game.roll(2);

    await game.work();

    expect(receiver.seqs()).toEqual([5]);
    expect(await game.hooks.get(hook)).toMatchObject({ next: 8, behind: 0 });
  });

  it('is signed by both secrets for a day after a rotation, and then by the new one alone', async () => {
    const { receiver, game, hook } = await hooked();
    const rotated = await game.hooks.act(hook, 'rotate');
    const signedBy = async () => {
      await game.roll();
      await game.work();
      const { raw, headers } = receiver.requests.at(-1);
      const sign = ({ secret }) => new Webhook(secret).sign(headers['webhook-id'], game.clock.now(), raw);
      return [hook, rotated].map((one) => headers['webhook-signature'].split(' ').includes(sign(one)));
    };

    game.clock.advance(24 * HOUR - 1);
    expect(await signedBy()).toEqual([true, true]);
    game.clock.advance(1);
    expect(await signedBy()).toEqual([false, true]);
  });

  it('is not signed by an old secret after a rotation with no overlap', async () => {
    const { receiver, game, hook } = await hooked();
    await game.hooks.act(hook, 'rotate');
    const { secret } = await game.hooks.act(hook, 'rotate', { overlapHours: 0 });

    await game.hooks.act(hook, 'ping');

    const [{ raw, headers }] = receiver.requests;
    expect(headers['webhook-signature']).toBe(new Webhook(secret).sign(headers['webhook-id'], game.clock.now(), raw));
  });
});

import { describe, expect, it } from 'vitest';
import { runJob } from '../../src/jobs/run-job.ts';
import { openLedger } from '../../src/ledger/ledger.ts';
import { HOUR, queuedGame } from '../support/receiver.ts';
import { testDatabase } from '../support/service.ts';

const database = await testDatabase();

async function timedGame(answerWithinHours = 2) {
  const game = await queuedGame(database, { settings: { houseRules: { answerWithinHours } } });
  await game.project();
  return {
    ...game,
    call: async () => (await game.gm.send({ type: 'call', seat: 2, dice: 'd20', label: 'Spot' })).prompts.at(-1).id,
    answer: (prompt) => game.seats.Ana.send({ type: 'answer', prompt, choice: 'roll' }),
    answers: async () =>
      (await game.gm.entries({ type: 'answer' })).records.map(({ entry }) => [
        entry.seat,
        entry.command.prompt,
        entry.command.choice,
      ]),
  };
}

/** A ledger that lets `rival` go first, between deciding its first command and storing it. */
function overtakenBy(game, rival) {
  const { store } = database;
  let raced = null;
  const append = async (...args) => {
    raced ??= rival();
    await raced;
    return store.ledger.append(...args);
  };
  return openLedger({ ...game.options, store: { ...store, ledger: { ...store.ledger, append } } });
}

describe('a deadline', () => {
  it('has seat 0 give the default at its time, and not a moment before', async () => {
    const game = await timedGame();
    const prompt = await game.call();

    game.clock.advance(2 * HOUR - 1);
    expect(await game.work()).toEqual([1]);
    expect(await game.answers()).toEqual([]);
    game.clock.advance(1);
    expect(await game.work()).toEqual([]);

    expect(await game.answers()).toEqual([[0, prompt, 'pass']]);
    await expect(game.answer(prompt)).rejects.toMatchObject({ status: 409, code: 'prompt-closed' });
  });

  it('is settled once by several workers', async () => {
    const game = await timedGame();
    const prompts = [await game.call(), await game.call(), await game.call()];
    await game.project();
    game.clock.advance(2 * HOUR);

    await Promise.all([1, 2, 3].map(() => game.run(game.queue[0])));

    expect(await game.answers()).toEqual(prompts.map((prompt) => [0, prompt, 'pass']));
  });

  it('gives way to an answer that is stored first', async () => {
    const game = await timedGame();
    const prompt = await game.call();
    game.clock.advance(2 * HOUR);

    expect(await game.work({ ledger: overtakenBy(game, () => game.answer(prompt)) })).toEqual([]);

    expect(await game.answers()).toEqual([[2, prompt, 'roll']]);
  });

  it('and an answer sent at the same moment settle the prompt once', async () => {
    const game = await timedGame();
    const prompts = [];
    for (let race = 0; race < 5; race++) {
      prompts.push(await game.call());
      await game.project();
      game.clock.advance(2 * HOUR);
      const ledger = openLedger(game.options);
      await ledger.games.current(game.id);
      await Promise.allSettled([game.run(game.queue.pop(), { ledger }), game.answer(prompts.at(-1))]);
    }

    expect((await game.answers()).map(([, prompt]) => prompt)).toEqual(prompts);
  });

  it('has one job, however many entries and later deadlines follow', async () => {
    const game = await timedGame();
    for (let made = 0; made < 4; made++) {
      await game.call();
      await game.project();
      game.clock.advance(60_000);
    }

    expect(game.queue).toHaveLength(1);
  });

  it('hands over to a new job, so that none outlives its own prompt in a chain of weeks', async () => {
    const game = await timedGame(168);
    let open = await game.call();
    await game.work();

    for (let week = 0; week < 4; week++) {
      const [before] = game.queue;
      game.clock.advance(100 * HOUR);
      const next = await game.call();
      await game.answer(open);
      open = next;
      expect(await game.work()).toEqual([168 * HOUR]);
      expect(game.queue).not.toContain(before);
    }
    game.clock.advance(168 * HOUR);
    await game.work();

    expect((await game.answers()).at(-1)).toEqual([0, open, 'pass']);
  });

  it('that is shorter than one already waiting is kept first', async () => {
    const game = await timedGame(48);
    await game.call();
    await game.work();
    await game.gm.send({ type: 'set-house-rules', houseRules: { answerWithinHours: 1 } });
    await game.call();

    expect(await game.work()).toEqual([48 * HOUR, HOUR]);
  });

  it('starts again for a prompt that a void reopens', async () => {
    const game = await timedGame();
    await game.answer(await game.call());
    expect(await game.work()).toEqual([]);
    game.clock.advance(5 * HOUR);

    await game.gm.send({ type: 'void', entry: 4 });

    expect(await game.work()).toEqual([2 * HOUR]);
  });

  it('whose job was lost gets another at the next entry', async () => {
    const game = await timedGame();
    const prompt = await game.call();
    await game.project();
    game.queue.length = 0;
    game.clock.advance(3 * HOUR);

    await game.roll();
    await game.work();

    expect(await game.answers()).toEqual([[0, prompt, 'pass']]);
  });

  it('ends its job in a nearly full game, whose last entries are for GMs', async () => {
    const game = await timedGame();
    await game.call();
    await game.project();
    game.clock.advance(2 * HOUR);
    const ledger = openLedger(game.options);
    const now = await ledger.games.current(game.id);
    ledger.games.remember({ ...now, state: { ...now.state, seq: 248_999 } });

    expect(await runJob({ ...game.options, ledger }, game.queue[0])).toEqual({});

    expect(await database.store.ledger.get([{ game: game.id, seq: 249_000 }])).toEqual([undefined]);
  });
});

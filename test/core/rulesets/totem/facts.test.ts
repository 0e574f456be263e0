import { describe, expect, it } from 'vitest';
import { ANA, adjust, answer, BO, flight, GM, spell, table } from './setup.ts';

type Game = ReturnType<typeof table>;

const CY = 4;
const four = { players: ['Ana', 'Bo', 'Cy'] };
const propose = (fact = 'Flighty', totem = 'Flight') => ({ type: 'propose-fact', caster: 'Mira', totem, fact });
const waiting = (game: Game) => game.prompts().map(({ seat }) => seat);
const vote = (game: Game, seat: number, choice: string) =>
  game.send(
    answer(
      game.prompts().find((prompt) => prompt.seat === seat),
      choice,
    ),
    { seat },
  );

function proposed(options = {}) {
  const game = table(options);
  game.send(propose(), { seat: ANA });
  return game;
}

function decided(choice: string) {
  const game = proposed();
  vote(game, GM, choice);
  vote(game, BO, choice);
  return game;
}

const expectFlight = (game: Game) =>
  expect(game.send(spell(1, 'Flight'), { dice: [1] }).text).toContain('casts Flight');

describe('the Fact that a spell needs', () => {
  it('refuses a spell that no approved Fact fits, even while the vote is open', () => {
    expect(proposed().refusal(spell(1, 'Flight'))).toMatchObject({
      code: 'no-fact',
      message: 'Mira has no Fact approved for Flight. Put one to the table with propose-fact.',
    });
  });

  it("always accepts the spell's own Tradition, in any letter case, and no other", () => {
    const game = table({ sheet: { traditions: ['STORM'] } });
    expect(game.send(spell(1), { dice: [1] }).text).toContain('casts Bolt');
    expect(game.refusal(propose('Flighty', 'Bolt')).code).toBe('no-vote-needed');
    game.send(adjust({ traditions: ['Stone'] }));
    expect(game.refusal(spell(1)).code).toBe('no-fact');
  });

  it("must be one of the caster's own, however it is typed", () => {
    const game = table();
    expect(game.refusal(propose('Winged')).message).toBe(
      'Mira does not have the Fact “Winged”. Their Facts are: Flighty; Stubborn.',
    );
    expect(game.send(propose(' fLIGHTY ')).text).toContain('“Flighty”');
  });

  it('is not asked of a soul', () => {
    expect(table().refusal(propose('Flighty', 'Wolf')).message).toBe('Wolf is a soul, and needs no Fact.');
  });

  it('counts for that caster and that totem alone', () => {
    const game = decided('yes');
    game.send(adjust({ facts: ['Flighty'] }, 'Tam'));
    game.send({ type: 'give-totem', caster: 'Mira', totem: { ...flight, name: 'Glide' } });
    expect(game.refusal({ ...spell(1, 'Flight'), caster: 'Tam' }).code).toBe('no-fact');
    expect(game.refusal(spell(1, 'Glide')).code).toBe('no-fact');
  });

  it('stops counting when the caster loses the Fact', () => {
    const game = decided('yes');
    game.send(adjust({ facts: ['FLIGHTY', 'Tall'] }));
    expectFlight(game);
    game.send(adjust({ facts: ['Stubborn'] }));
    expect(game.refusal(spell(1, 'Flight')).code).toBe('no-fact');
  });
});

describe('the vote', () => {
  it('asks every GM and player, and no bot', () => {
    const game = table();
    game.send({ type: 'add-seat', name: 'Relay', role: 'bot' });
    game.send(propose(), { seat: ANA });
    expect(game.prompts()).toMatchObject([GM, ANA, BO].map((seat) => ({ kind: 'vote', seat, options: ['no', 'yes'] })));
  });

  it('passes, and closes, once more than half agree, even against the GM', () => {
    const game = proposed({ players: ['Ana', 'Bo', 'Cy', 'Di'] });
    vote(game, GM, 'no');
    vote(game, ANA, 'yes');
    vote(game, BO, 'yes');
    expect(game.sheet('Mira').votes).toMatchObject([{ yes: [ANA, BO], no: [GM] }]);
    expect(vote(game, CY, 'yes').text).toContain("Mira's Fact “Flighty” is approved for Flight.");
    expect(game.prompts()).toEqual([]);
    expectFlight(game);
  });

  it('fails on a tie, and closes as soon as it cannot pass', () => {
    const game = proposed(four);
    vote(game, GM, 'yes');
    vote(game, BO, 'no');
    expect(vote(game, CY, 'no').text).toContain('is rejected for Flight.');
    expect(game.prompts()).toEqual([]);
    expect(game.refusal(spell(1, 'Flight')).code).toBe('no-fact');
  });

  it('asks only the seats in the house rule voters', () => {
    const game = table();
    game.send({ type: 'set-house-rules', houseRules: { voters: [BO] } });
    game.send(propose(), { seat: ANA });
    expect(waiting(game)).toEqual([BO]);
    vote(game, BO, 'yes');
    expectFlight(game);
  });

  it('is refused when none of those seats is left', () => {
    const game = table(four);
    game.send({ type: 'set-house-rules', houseRules: { voters: [CY] } });
    game.send({ type: 'remove-seat', seat: CY });
    expect(game.refusal(propose()).code).toBe('no-voters');
  });

  it("counts a GM's answer for another seat as that seat's vote", () => {
    const game = proposed();
    game.send(answer(game.prompts()[2], 'yes'));
    expect(game.sheet('Mira').votes).toMatchObject([{ yes: [BO] }]);
  });

  it('keeps nobody from playing, and stays open as rounds pass', () => {
    const game = proposed();
    game.send(spell(1), { seat: ANA, dice: [1] });
    game.send({ type: 'next-round' });
    expect(waiting(game)).toEqual([GM, ANA, BO]);
  });

  it('is not held twice, whether open, won or lost', () => {
    expect(proposed().refusal(propose()).code).toBe('vote-open');
    expect(decided('yes').refusal(propose()).code).toBe('no-vote-needed');
    expect(decided('no').refusal(propose('flighty'))).toMatchObject({
      code: 'vote-lost',
      message: 'The table has rejected “Flighty” for Flight. Propose another Fact.',
    });
  });

  it('can be held on another Fact after a loss, or again once a GM clears the loss', () => {
    const game = decided('no');
    game.send(propose('Stubborn'));
    game.send(adjust({ rejectedFacts: [] }));
    game.send(propose());
    expect(game.sheet('Mira').votes).toMatchObject([{ fact: 'Stubborn' }, { fact: 'Flighty' }]);
  });

  it('keeps two votes apart', () => {
    const game = proposed();
    game.send(propose('Stubborn'), { seat: ANA });
    vote(game, GM, 'no');
    vote(game, BO, 'no');
    expect(game.sheet('Mira')).toMatchObject({
      votes: [{ fact: 'Stubborn', no: [] }],
      rejectedFacts: [{ fact: 'Flighty' }],
    });
    expect(waiting(game)).toEqual([GM, ANA, BO]);
  });
});

describe('a vote that is overtaken', () => {
  it('can be withdrawn before any no, leaving no trace on the sheet', () => {
    const game = proposed();
    vote(game, GM, 'yes');
    game.send({ type: 'withdraw', prompt: game.prompts()[0]?.id }, { seat: ANA });
    expect(game.prompts()).toEqual([]);
    expect(game.sheet('Mira')).toMatchObject({ votes: [], rejectedFacts: [] });
  });

  it('goes on when the totem changes hands', () => {
    const game = proposed();
    game.send({ type: 'move-totem', caster: 'Mira', totem: 'Flight', owner: 'Tam' });
    vote(game, GM, 'yes');
    vote(game, BO, 'yes');
    expectFlight(game);
  });

  it.each([{ totems: [] }, { facts: [] }, { votes: [] }])('lapses at the next answer after a GM sets %o', (set) => {
    const game = proposed();
    game.send(adjust(set));
    expect(vote(game, BO, 'yes').text).toContain('The vote on “Flighty” for Flight lapses, undecided.');
    expect(game.prompts()).toEqual([]);
    expect(game.sheet('Mira')).toMatchObject({ votes: [], approvedFacts: [], rejectedFacts: [] });
  });

  it('keeps its voters when the caster is handed to another seat', () => {
    const game = proposed();
    game.send({ type: 'assign-caster', caster: 'Mira', seat: BO });
    expect(waiting(game)).toEqual([GM, ANA, BO]);
  });

  it('closes when the caster is retired', () => {
    const game = proposed();
    game.send({ type: 'retire-caster', caster: 'Mira' });
    expect(game.prompts()).toEqual([]);
  });

  it('no longer counts a removed seat towards the half', () => {
    const game = proposed(four);
    game.send({ type: 'remove-seat', seat: CY });
    vote(game, GM, 'yes');
    vote(game, BO, 'yes');
    expect(game.prompts()).toEqual([]);
    expectFlight(game);
  });

  it('no longer counts the vote of a removed seat', () => {
    const game = proposed(four);
    vote(game, CY, 'no');
    game.send({ type: 'remove-seat', seat: CY });
    vote(game, BO, 'no');
    expect(waiting(game)).toEqual([GM, ANA]);
  });

  it('is not left hanging when the last seat to vote is removed', () => {
    const game = proposed(four);
    vote(game, GM, 'yes');
    vote(game, ANA, 'yes');
    vote(game, BO, 'no');
    game.send({ type: 'remove-seat', seat: CY });
    for (const prompt of game.prompts()) game.send(answer(prompt, 'no'));
    expectFlight(game);
  });

  it('forgets the votes on totems that are gone, and refuses more than a sheet holds', () => {
    const game = table();
    const lost = (totem: string) => Array.from({ length: 200 }, (_, n) => ({ totem, fact: `Fact ${n}` }));
    const [{ id }] = game.sheet('Mira').totems as [{ id: string }];
    game.send(adjust({ rejectedFacts: lost(id) }));
    expect(game.refusal(propose()).code).toBe('limit-reached');
    game.send(adjust({ rejectedFacts: lost('t_999') }));
    game.send(propose());
    expect(game.sheet('Mira').rejectedFacts).toEqual([]);
  });
});

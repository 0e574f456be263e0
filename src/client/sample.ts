import type { Ruleset } from '../core/rules/contract.ts';
import type { Receipt } from '../present/receipt.ts';
import type { RecordView } from '../present/record.ts';
import type { Client, CommandBody, GameClient } from './client.ts';
import { ApiError } from './transport.ts';

export interface SampleGame {
  readonly gm: GameClient;
  readonly link: string;
  /** The GM's first, and then each player's. */
  readonly seats: readonly { readonly name: string; readonly token: string; readonly joinLink: string }[];
  /** Of every entry after the first. */
  readonly receipts: readonly RecordView[];
}

/** Plays a ruleset's sample game through the API, with real dice. The client's token must be the operator key. */
export async function playSample(
  operator: Client,
  { id: ruleset, sample }: Ruleset,
  onEntry?: (record: RecordView) => void,
): Promise<SampleGame> {
  const { id, link, token, joinLink } = await operator.createGame({
    name: sample.name,
    ruleset,
    rulebook: sample.rulebook,
    houseRules: sample.houseRules,
  });
  const gm = operator.game(id, token);
  const seats = [{ name: 'GM', token, joinLink }];
  const receipts: RecordView[] = [];
  const tell = (record: RecordView): void => {
    receipts.push(record);
    onEntry?.(record);
  };

  /** Undefined if the rules refuse, as they may after an unlucky roll. */
  const send = async (seat: number, command: CommandBody): Promise<Receipt | undefined> => {
    try {
      const receipt = await operator.game(id, seats[seat - 1]?.token).send(command);
      // The opening of a foe is an entry that nobody sent.
      while (receipts.length + 1 < receipt.entry.seq) tell(await gm.entry(receipts.length + 1));
      tell(receipt);
      return receipt;
    } catch (error) {
      if (error instanceof ApiError && error.status === 409) return undefined;
      throw error;
    }
  };

  for (const name of sample.players) {
    const seated = await send(1, { type: 'add-seat', name });
    seats.push({ name, token: String(seated?.token), joinLink: String(seated?.joinLink) });
  }
  for (const { by, command, meant } of sample.steps) {
    let receipt = await send(seats.findIndex(({ name }) => name === (by ?? 'GM')) + 1, command as CommandBody);
    if (receipt && meant)
      receipt = await send(1, { type: 'amend', entry: receipt.entry.seq, command: { ...command, ...meant } });
    for (let prompt = receipt?.prompts[0]; prompt; prompt = receipt?.prompts[0]) {
      const answer = { type: 'answer', prompt: prompt.id, choice: prompt.default };
      const wanted = prompt.kind === 'approve' ? { choice: 'yes' } : sample.answers[prompt.kind];
      receipt = (await send(prompt.seat, { ...answer, ...wanted })) ?? (await send(prompt.seat, answer));
    }
  }
  return { gm, link, seats, receipts };
}

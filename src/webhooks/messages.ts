import * as z from 'zod';
import { toHex, utf8 } from '../core/proof/bytes.ts';
import { leafHash } from '../core/proof/tree.ts';
import { PUBLIC } from '../ledger/access.ts';
import { checkpointOf, type Game } from '../ledger/games.ts';
import type { Head } from '../ledger/head.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { clipEscaped, type DiscordMessage, discordMessage } from '../narrate/discord.ts';
import { viewPrompts } from '../narrate/views.ts';
import { receiptView } from '../present/receipt.ts';
import { present } from '../present/record.ts';
import { publicState } from '../present/state.ts';
import type { Item } from '../store/items.ts';
import type { Endpoint } from './endpoints.ts';

export const entryPayload = z.object({
  type: z.literal('ledger.entry'),
  timestamp: z.string().describe('When the entry was made.'),
  data: z.object({
    game: z.string(),
    ...receiptView.pick({ entry: true, note: true, link: true, text: true, checkpoint: true, prompts: true }).shape,
  }),
});

export const pingPayload = z.object({
  type: z.literal('ledger.ping'),
  timestamp: z.string(),
  data: z.object({ game: z.string() }),
});

export interface Message {
  /** Its `webhook-id`. */
  readonly id: string;
  readonly seq?: number;
  readonly body: z.infer<typeof entryPayload> | z.infer<typeof pingPayload> | DiscordMessage;
}

/** An entry as the public sees it now. `game` is the game as it is now, and `after` as it was just after the entry. */
export function entryMessage(ledger: Ledger, game: Game, endpoint: Endpoint, item: Item, after: Head): Message {
  const { entry, note, link, text } = present(ledger, { game, viewer: PUBLIC }, item);
  // After a restore another entry may take a lost one's seq, and a receiver must not drop it as a repeat.
  const hash = toHex(leafHash(utf8(item.entry)));
  const named = { id: `msg_${endpoint.id}_${entry.seq}_${hash}`, seq: entry.seq };
  if (endpoint.format === 'discord') {
    return {
      ...named,
      body: discordMessage({ entry, link, note: note?.text, after: publicState(game, after.state) }, publicState(game)),
    };
  }
  const checkpoint = checkpointOf({ ...game, ...after });
  const data = {
    game: game.id,
    entry,
    note,
    link,
    text,
    checkpoint,
    prompts: viewPrompts(publicState(game, after.state)),
  };
  return { ...named, body: { type: 'ledger.entry', timestamp: entry.at, data } };
}

export function pingMessage(game: Game, endpoint: Endpoint, now: Date): Message {
  const id = `ping_${crypto.randomUUID()}`;
  if (endpoint.format === 'standard') {
    return { id, body: { type: 'ledger.ping', timestamp: now.toISOString(), data: { game: game.id } } };
  }
  const content = `This channel gets the entries of **${clipEscaped(publicState(game).name, 400)}**.`;
  return { id, body: { content, allowed_mentions: { parse: [] } } };
}

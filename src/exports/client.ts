/** `casting-ledger/client`: a typed client of the API, on `fetch`. */

export { type Client, createClient, type EntriesQuery, type GameClient, type Post } from '../client/client.ts';
export { exportGame, exportLines } from '../client/export.ts';
export { ApiError, type CallOptions, type ClientOptions, type SendOptions } from '../client/transport.ts';
export type {
  CasterView,
  CommandBody,
  EntriesPage,
  GameCommand,
  GameEntry,
  GameEvent,
  GameView,
  Me,
  PostAnswer,
  Receipt,
  RecordView,
  RulesetId,
  Sheet,
  WebhookPayload,
} from '../client/types.ts';
export type { PromptView } from '../narrate/views.ts';

/** `casting-ledger/client`: a typed client of the API, on `fetch`. */

export {
  type Client,
  type CommandBody,
  createClient,
  type EntriesPage,
  type EntriesQuery,
  type GameClient,
  type Post,
  type PostAnswer,
} from '../client/client.ts';
export { exportGame, exportLines } from '../client/export.ts';
export { ApiError, type CallOptions, type ClientOptions, type SendOptions } from '../client/transport.ts';
export type { CasterView, GameView, PromptView } from '../narrate/views.ts';
export type { Receipt } from '../present/receipt.ts';
export type { RecordView } from '../present/record.ts';

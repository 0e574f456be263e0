/** `casting-ledger/client`: a typed client of the API, on `fetch`. */

export {
  type Client,
  type CommandBody,
  createClient,
  type EntriesPage,
  type EntriesQuery,
  type GameClient,
} from '../client/client.ts';
export { exportGame, exportLines } from '../client/export.ts';
export { ApiError, type ClientOptions, type SendOptions } from '../client/transport.ts';
export type { CasterView, GameView, PromptView } from '../narrate/views.ts';
export type { Receipt } from '../present/receipt.ts';
export type { RecordView } from '../present/record.ts';

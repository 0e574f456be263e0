import { base64urlnopad } from '@scure/base';

/** The start of the root over entries 0 to `seq`. Pasted into a forum, it fixes all history up to that entry. */
export const pinOf = (root: Uint8Array): string => base64urlnopad.encode(root.subarray(0, 16));

export const gameLink = (base: string, game: string): string => `${base}/g/${game}`;

export const entryLink = (base: string, game: string, seq: number, pin: string): string =>
  `${gameLink(base, game)}/${seq}?r=${pin}`;

/** The token is in the fragment, which a browser sends to no server. */
export const joinLink = (base: string, game: string, token: string): string => `${gameLink(base, game)}/join#${token}`;

export interface Link {
  /** The service's address, with no slash at its end. */
  readonly base: string;
  readonly game: string;
  readonly seq?: number;
  readonly pin?: string;
  readonly token?: string;
}

const LINK = /(https?:\/\/[^\s<>[\]()"]+?)\/(?:g|v1\/games)\/([0-9a-f]{32})(?![0-9a-z])([^\s<>[\]()"]*)/i;

/**
 * Reads any address of a game (its page, an entry's link, a join link, its API route) as people paste it: with space,
 * brackets or BBCode around it, or a full stop after it. A pin is returned as it is, even if it was cut short.
 */
export function readLink(text: string): Link | undefined {
  const [, base, game, rest = ''] = LINK.exec(text) ?? [];
  if (!base || !game) return undefined;
  const seq = /^(?:\/entries)?\/(\d{1,9})(?!\d)/.exec(rest)?.[1];
  const pin = /[?&;]r=([\w-]*)/.exec(rest)?.[1];
  const token = /^\/join#([\w-]+)/.exec(rest)?.[1];
  return { base, game: game.toLowerCase(), seq: seq === undefined ? undefined : Number(seq), pin, token };
}

export const isPin = (text: string): boolean => /^[\w-]{22}$/.test(text);

import { gameLink } from '../../core/proof/link.ts';

export type Query = Readonly<Record<string, string | number | undefined>>;

/** A path with the parameters that have a value. */
export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]]));
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given)}`;
}

/** `gamePath(id, 'luck')` is `/g/<id>/luck`. */
export const gamePath = (game: string, ...parts: (string | number)[]): string =>
  [gameLink('', game), ...parts.map(encodeURIComponent)].join('/');

/** The form for a command, with some fields filled in. */
export const formPath = (game: string, type: string, filled: Query = {}): string =>
  withQuery(gamePath(game, 'do', type), filled);

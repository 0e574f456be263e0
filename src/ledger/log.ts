type Details = Readonly<Record<string, string | number | boolean | undefined>>;

/**
 * Where the service reports on itself. Details are flat, so that no request, entry or key can be passed whole.
 * A game's id lets anyone read an unlisted game: log it as `gameLabel` gives it.
 */
export interface Log {
  info(message: string, details?: Details): void;
  error(message: string, error: unknown, details?: Details): void;
}

/** Enough of an id to find the game in the operator's list, and too little to open it. */
export const gameLabel = (id: string): string => id.slice(0, 8);

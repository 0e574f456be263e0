import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';

/**
 * What release 1.0.0 played, and its library as it was built. Nothing may ever change these files.
 *
 * A game is `{ seed, exported, sealed, state }`: the seed of its keys for `operatorOf`, its export, its secret rolls by
 * seq, and the state that the release folded from it.
 */

export * as release1 from './edition-1/library.min.js';

const read = (name) =>
  JSON.parse(brotliDecompressSync(readFileSync(new URL(`edition-1/${name}.json.br`, import.meta.url))));

/** Random play, each game stopped with a prompt open. */
export const randomGames = (ruleset) => read(ruleset);

/** By name, a game that walks through each hole in the rules of edition 1. */
export const gamesWithHoles = () => read('holes');

/** The tables of a server that was stopped in a fight, just as it had written a snapshot and a tally. */
export const stoppedInAFight = () => read('mid-fight');

import type { JSX } from 'hono/jsx/jsx-runtime';
import { tellRestore } from '../../../audit/restores.ts';
import type { Restore } from '../../../core/game/state.ts';
import { gamePath } from '../paths.ts';

interface Props {
  readonly game: string;
  readonly restores: readonly Restore[];
  readonly quiet?: boolean;
}

/** A restore deals new dice, so no table is left unaware of one. */
export const Restores = ({ game, restores, quiet }: Props): JSX.Element => (
  <>
    {restores.map((restore) => (
      <p class={quiet ? 'hint restore' : 'notice warn restore'}>
        {tellRestore(restore)} Its dice were dealt afresh in <a href={gamePath(game, restore.seq)}>#{restore.seq}</a>.
      </p>
    ))}
  </>
);

import type { JSX } from 'hono/jsx/jsx-runtime';
import { lostInRestore } from '../../../audit/restores.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { Layout } from '../layout.tsx';
import { gamePath } from '../paths.ts';

export const LOST_TITLE = 'This link may be from before a restore';

/** Why the log may end before entry `seq`. A restore is not marked until somebody plays, and counts before that too. */
export function whyLost({ game }: ShownVisit, seq: number): string | undefined {
  if (!game.restored) return lostInRestore(game.state.restores, seq)?.detail;
  const day = game.restored.slice(0, 10);
  return `The game was restored from a backup of ${day}. The link to entry ${seq} may be to one that was lost then.`;
}

export const LostPage = ({ visit, why }: { visit: ShownVisit; why: string }): JSX.Element => (
  <Layout title={LOST_TITLE} visit={visit} tab="log" preview={{ title: LOST_TITLE, description: why }} narrow>
    <h1>{LOST_TITLE}</h1>
    <p>
      {why} The log now ends at entry {visit.game.state.seq}.
    </p>
    <p class="actions">
      <a class="button quiet" href={gamePath(visit.game.id, 'timeline')}>
        See the timeline
      </a>
    </p>
  </Layout>
);

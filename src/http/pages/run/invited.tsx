import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Receipt } from '../../../present/receipt.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { ShownOnce } from '../copy.tsx';
import { Layout } from '../layout.tsx';
import { formPath, gamePath } from '../paths.ts';

/** The answer to inviting or resetting a seat. */
export function InvitedPage({ visit, receipt }: { visit: ShownVisit; receipt: Receipt }): JSX.Element {
  const { id, state } = visit.game;
  const seat = state.seats[Number(receipt.seat) - 1];
  const gm = visit.viewer.role === 'gm';
  return (
    <Layout title="Join link" visit={gm ? visit : undefined} tab="run" narrow>
      <p class="eyebrow">Recorded as #{receipt.entry.seq}</p>
      <h1>
        A link for <bdi>{seat?.name}</bdi>
      </h1>
      <p>Send it in a private message: whoever opens it has this seat. It is shown only now.</p>
      <ShownOnce label="Join link" text={String(receipt.joinLink)} />
      {seat?.role === 'bot' && <ShownOnce label="Token for the API" text={String(receipt.token)} />}
      {gm && (
        <p class="actions">
          <a class="button quiet" href={formPath(id, 'add-caster', { seat: receipt.seat })}>
            Give them a caster
          </a>
          <a class="button quiet" href={formPath(id, 'add-seat')}>
            Invite another
          </a>
          <a href={gamePath(id)}>Back to the table</a>
        </p>
      )}
    </Layout>
  );
}

import type { JSX } from 'hono/jsx/jsx-runtime';
import type { ShownVisit } from '../../present/state.ts';
import { formPath } from './paths.ts';

export function ClosedNotice({ visit: { game, viewer } }: { visit: ShownVisit }): JSX.Element | null {
  if (!game.state.closed) return null;
  return (
    <div class="notice warn">
      <p>
        <strong>This game is closed.</strong> It can be read and verified, but not played.
      </p>
      {viewer.role === 'gm' && (
        <p class="actions">
          <a class="button small quiet" href={formPath(game.id, 'reopen-game')}>
            Reopen the game
          </a>
        </p>
      )}
    </div>
  );
}

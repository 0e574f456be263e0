import type { JSX } from 'hono/jsx/jsx-runtime';
import { drawnFaces } from '../../../core/dice/report.ts';
import type { SealedHp } from '../../../core/game/commands/foes.ts';
import type { CoreEvent } from '../../../core/game/events.ts';
import { ranked } from '../../../core/game/fight-events.ts';
import { seqOfId } from '../../../core/game/ids.ts';
import { fromHex } from '../../../core/proof/bytes.ts';
import { commit, type Entry } from '../../../core/proof/entry.ts';
import { counted } from '../../../core/rules/sentence.ts';
import { nameOfCaster } from '../../../narrate/markup.ts';
import { gamePath, withQuery } from '../paths.ts';
import { Dice, initiativeIn } from './dice.tsx';
import type { Facts } from './facts.ts';

/** What an entry's page shows of a fight: who rolled what for initiative, and foes' hit points, sealed and opened. */

export function Initiative({ entry, latest }: Facts): JSX.Element | null {
  const rolls = new Map(initiativeIn(entry).map((roll) => [roll.id, roll]));
  if (rolls.size === 0) return null;
  return (
    <section class="card">
      <h2>The order</h2>
      <ol class="order">
        {ranked([...rolls.values()]).flatMap(({ id, total }) => {
          const roll = rolls.get(id);
          if (!roll) return [];
          return (
            <li>
              <bdi class="name">{nameOfCaster(latest, id)}</bdi>
              <Dice dice={drawnFaces(roll).map(({ sides, face }) => [sides, face])} most={8} rolls={[roll]} />
              {roll.bonus !== undefined && <span class="muted">{roll.bonus > 0 ? `+${roll.bonus}` : roll.bonus}</span>}
              <strong>{total}</strong>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

export function Seals({ game, entry, latest }: Facts): JSX.Element | null {
  const foes = (entry.events as CoreEvent[])
    .flatMap((event) => (event.type === 'foes-added' ? event.foes : []))
    .filter(({ sealed }) => sealed);
  if (foes.length === 0) return null;
  return (
    <section class="card">
      <h2>Sealed hit points</h2>
      <p class="small-print muted">
        Each commitment fixes a foe’s hit points without showing them. They are opened when it falls or leaves.
      </p>
      <dl class="seals">
        {foes.map(({ foe, sealed }) => {
          const hp = latest.openedHp[foe];
          return (
            <div>
              <dt>
                <bdi>{nameOfCaster(latest, foe)}</bdi>{' '}
                {hp === undefined ? (
                  <span class="badge">Still sealed</span>
                ) : (
                  <a class="badge good" href={withQuery(gamePath(game, 'timeline'), { caster: foe, type: 'open-foe' })}>
                    Opened: {counted(hp, 'hit point')}
                  </a>
                )}
              </dt>
              <dd>
                Commitment <code>{sealed}</code>
              </dd>
            </div>
          );
        })}
      </dl>
    </section>
  );
}

type Opening = SealedHp & { readonly foe: string };

export const openingsIn = ({ command }: Entry): Opening[] =>
  command.type === 'open-foe' ? (command.foes as Opening[]) : [];

export function Openings({ game, entry, latest }: Facts): JSX.Element | null {
  const foes = openingsIn(entry);
  if (foes.length === 0) return null;
  return (
    <section class="card">
      <h2>Were they the same all along?</h2>
      <dl class="seals">
        {foes.map(({ foe, hp, salt }) => (
          <div>
            <dt>
              <bdi>{nameOfCaster(latest, foe)}</bdi>: {counted(hp, 'hit point')}
            </dt>
            <dd>
              With the salt <code>{salt}</code>
            </dd>
            <dd>
              they give the commitment <code>{commit(fromHex(salt), hp)}</code>
            </dd>
            <dd>
              <a href={gamePath(game, seqOfId(foe))}>Compare it with entry {seqOfId(foe)}</a>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

import type { JSX } from 'hono/jsx/jsx-runtime';
import { findCaster } from '../../../core/rules/table.ts';
import { entryOf } from '../../../ledger/head.ts';
import type { Ledger } from '../../../ledger/ledger.ts';
import { present } from '../../../present/record.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { formPath } from '../paths.ts';

/** A seat's recent rolls, to make again. */

export interface Rolled {
  readonly dice: string;
  readonly label?: string;
  readonly caster?: string;
  readonly blind?: boolean;
}

/** Entries that are looked through: one query, however long the game. */
const REACH = 200;
const OFFERED = 6;

/**
 * The viewer's own, each once. Secret rolls are offered only on their own form, where no tap can make a label public.
 * Rolls of edition 1 are left out, since their dice are spelled otherwise.
 */
export async function recentRolls(ledger: Ledger, visit: ShownVisit, type: string): Promise<Rolled[]> {
  if (type !== 'roll' && type !== 'secret-roll') return [];
  const { id, state } = visit.game;
  const from = Math.max(state.editionSince, state.seq - REACH + 1);
  const rolls = new Map<string, Rolled>();
  if (from > state.seq) return [];
  for await (const page of ledger.store.ledger.read(id, from, state.seq, { descending: true })) {
    for (const item of page) {
      const entry = entryOf(item);
      if (entry.seat !== visit.viewer.seat || entry.command.type !== type) continue;
      const sent = type === 'roll' ? entry.command : present(ledger, visit, item, entry).secret?.command;
      if (!sent) continue;
      const { dice, label, caster, blind } = sent as Partial<Rolled> as Rolled;
      const owner = findCaster(state, caster);
      const mayAct = caster === undefined || owner?.seat === entry.seat || (owner && visit.viewer.role === 'gm');
      if (mayAct) rolls.set(JSON.stringify([dice, label, caster, blind]), { dice, label, caster, blind });
      if (rolls.size === OFFERED) return [...rolls.values()];
    }
  }
  return [...rolls.values()];
}

interface Props {
  readonly visit: ShownVisit;
  readonly type: string;
  readonly rolls: readonly Rolled[];
  /** The id of the form that they send, so that its note goes too. They stand outside it, and outlast its redrawing. */
  readonly form: string;
}

export function Again({ visit: { game }, type, rolls, form }: Props): JSX.Element | null {
  if (rolls.length === 0) return null;
  return (
    <section class="again">
      <h2 class="eyebrow">Roll again</h2>
      <p class="actions">
        {rolls.map(({ dice, label = '', caster = '', blind = false }) => (
          <button
            type="submit"
            class="small quiet"
            form={form}
            name="_do"
            value="send"
            formaction={formPath(game.id, type, { dice, label, caster, blind: String(blind) })}
          >
            {dice}
            {[label, findCaster(game.state, caster)?.name, blind && 'blind'].map(
              (words) =>
                words && (
                  <span class="muted">
                    {' · '}
                    <bdi>{words}</bdi>
                  </span>
                ),
            )}
          </button>
        ))}
      </p>
    </section>
  );
}

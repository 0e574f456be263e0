import { LIMITS } from './limits.ts';
import { advice, refuse } from './refusal.ts';
import type { Table } from './table.ts';

/** How many spells or totems the game holds, given the sheet's list of them. */
export const catalogueSize = <S>(table: Table<S, unknown>, field: keyof S & string): number =>
  table.casters.reduce((sum, caster) => sum + (caster.sheet[field] as unknown[]).length, 0);

/** Refuses unless the game can take more spells or totems. */
export function roomInCatalogue<S>(table: Table<S, unknown>, field: keyof S & string, more: number = 1): void {
  if (more > 0 && catalogueSize(table, field) + more > LIMITS.catalogue) {
    refuse(
      'limit-reached',
      advice`A game holds at most ${LIMITS.catalogue} ${field}. A GM can drop some with ${{ command: 'adjust' }}.`,
    );
  }
}

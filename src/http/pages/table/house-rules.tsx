import type { JSX } from 'hono/jsx/jsx-runtime';
import { rulesOf } from '../../../core/game/rules.ts';
import type { GameState } from '../../../core/game/state.ts';
import { sameJson } from '../../../core/proof/bytes.ts';
import { labelOf, valueText } from '../form/labels.ts';

/** Those that differ from the ruleset's defaults are in bold. */
export const HouseRules = ({ state }: { state: GameState }): JSX.Element => (
  <dl class="facts">
    {Object.entries(rulesOf(state).houseRules.defaults).map(([rule, usual]) => {
      const value = state.houseRules[rule];
      return (
        <div>
          <dt>{labelOf(rule)}</dt>
          <dd>{sameJson(value, usual) ? valueText(value) : <strong>{valueText(value)}</strong>}</dd>
        </div>
      );
    })}
  </dl>
);

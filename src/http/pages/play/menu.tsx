import type { JSX } from 'hono/jsx/jsx-runtime';
import type { GameCommand } from '../../../core/game/contract.ts';
import { rulesOf } from '../../../core/game/rules.ts';
import { findCaster } from '../../../core/rules/table.ts';
import { isOffered } from '../../../present/offered.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { ClosedNotice } from '../closed.tsx';
import { Layout } from '../layout.tsx';
import { titleOf } from './titles.ts';
import { formsOf, pathOf } from './variants.ts';

/** Where the commands that every game has are listed. One that is named nowhere goes under the last heading. */
const HEADINGS: Readonly<Record<string, readonly string[]>> = {
  'A fight': ['harm', 'heal', 'end-turn', 'tag', 'untag', 'add-foe', 'initiative', 'next-round', 'remove-foe'],
  Dice: ['roll', 'secret-roll', 'call', 'reveal'],
  'Scenes and sheets': [
    'start-scene',
    'change',
    'adjust',
    'drop-spells',
    'add-caster',
    'rename-caster',
    'assign-caster',
    'retire-caster',
  ],
  'Prompts and orders': ['answer', 'withdraw', 'extend', 'standing-order', 'declare'],
  'The record': ['dispute', 'rule', 'amend', 'void', 'redact'],
};

const place = ({ type, ofRuleset }: GameCommand): number =>
  ofRuleset ? 0 : Object.values(HEADINGS).flat().indexOf(type);

export const commandsFor = ({ game, viewer }: ShownVisit): GameCommand[] =>
  formsOf(rulesOf(game.state)).filter(
    ({ type, rule }) => (rule.who !== 'gm' || viewer.role === 'gm') && isOffered(game.state, type),
  );

export function MenuPage({ visit, caster: id }: { visit: ShownVisit; caster?: string }): JSX.Element {
  const { game } = visit;
  const caster = findCaster(game.state, id);
  const ruleset = rulesOf(game.state).ruleset.title;
  const last = 'The game and its seats';
  const headingOf = ({ type, ofRuleset }: GameCommand): string =>
    ofRuleset ? ruleset : (Object.keys(HEADINGS).find((heading) => HEADINGS[heading]?.includes(type)) ?? last);
  const offered = commandsFor(visit).filter(
    ({ rule: { schema } }) => !caster || ['caster', 'casters', 'targets'].some((field) => field in schema.shape),
  );
  const filled = ({ rule: { schema } }: GameCommand): Record<string, string | undefined> => ({
    ['targets' in schema.shape && !('caster' in schema.shape) ? 'targets' : 'caster']: caster?.id,
  });
  return (
    <Layout title="Act" visit={visit} tab="act">
      <h1>{caster?.name ?? 'What do you do?'}</h1>
      <ClosedNotice visit={visit} />
      {[ruleset, ...Object.keys(HEADINGS), last].map((heading) => {
        const commands = offered
          .filter((command) => headingOf(command) === heading)
          .sort((a, b) => place(a) - place(b));
        return (
          commands.length > 0 && (
            <section>
              <h2 class="eyebrow spaced">{heading}</h2>
              <div class="tiles">
                {commands.map((command) => (
                  <a class="card" href={pathOf(game.id, command, filled(command))}>
                    <strong>{titleOf(command)}</strong>
                    <span>{command.rule.summary}</span>
                  </a>
                ))}
              </div>
            </section>
          )
        );
      })}
    </Layout>
  );
}

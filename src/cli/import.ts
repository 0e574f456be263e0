import { ApiError } from '../client/transport.ts';
import { BEFORE_CREATION, type GameState } from '../core/game/state.ts';
import { VERSION } from '../core/proof/entry.ts';
import { attempt, Refusal } from '../core/rules/refusal.ts';
import { counted } from '../core/rules/sentence.ts';
import type { Seat } from '../core/rules/table.ts';
import { resolveName } from '../input/names.ts';
import { type Import, planImport } from '../input/spreadsheet/import.ts';
import { errorLines } from '../input/spreadsheet/read.ts';
import { SetupError } from '../local/setup-error.ts';
import type { GameView } from '../narrate/views.ts';
import type { Receipt } from '../present/receipt.ts';
import { EXIT } from './exit.ts';
import { readInput } from './paths.ts';
import { gameAt, linkIn } from './remote.ts';
import { aside, type Output, print, printJson, warn } from './terminal.ts';
import { tokenFor } from './token.ts';

interface Options extends Output {
  readonly caster?: string;
  readonly dryRun?: boolean;
}

/** As much of a game's state as the rules for new spells read. In a state, a seat's place is its number. */
function stateOf({ ruleset, rulebook, closed, seq, houseRules, scene, seats, casters }: GameView): GameState {
  const places = Array.from({ length: Math.max(...seats.map(({ seat }) => seat)) }, (_, index): Seat => {
    const seated = seats.find(({ seat }) => seat === index + 1);
    return { since: 0, ...(seated ?? { seat: index + 1, name: '', role: 'player', removed: true }) };
  });
  return { ...BEFORE_CREATION, v: VERSION, ruleset, rulebook, closed, seq, houseRules, scene, seats: places, casters };
}

function casterFor({ casters }: GameView, seat: number, typed: string | undefined): string {
  if (typed !== undefined) return resolveName(casters, 'caster', typed.trim());
  const [only, other] = casters.filter((caster) => caster.seat === seat);
  if (only && !other) return only.id;
  const names = casters.map(({ name }) => name).join(', ') || 'none yet';
  throw new SetupError(`Say whose spells they are with --caster. The game’s casters: ${names}.`);
}

function reportRefusal(refusal: Refusal, { json }: Output): void {
  process.exitCode = EXIT.no;
  if (json) printJson({ error: { ...refusal.extra, code: refusal.code, detail: refusal.message } });
  warn(...errorLines(refusal).map((line) => `error: ${line}`), 'Nothing was added.');
}

function outcomeOf({ spells, needsApproval }: Import, dryRun: boolean | undefined): string {
  if (spells.length === 0) return 'There is nothing new to add.';
  const verb = dryRun ? 'Would add' : needsApproval ? 'Asked a GM to add' : 'Added';
  return `${verb} ${counted(spells.length, 'spell')}: ${spells.map(({ spell }) => spell.name).join(', ')}.`;
}

export async function importSpells(url: string, file: string, options: Options): Promise<void> {
  const link = linkIn(url);
  const { token, lack } = tokenFor(link, process.env);
  if (token === undefined) throw new SetupError(lack);
  const bytes = await readInput(file);
  const game = gameAt(link, token);
  const [view, { seat }] = await Promise.all([game.state(), game.me()]);
  const plan = attempt(() => planImport(stateOf(view), seat, casterFor(view, seat, options.caster), bytes));
  if (plan instanceof Refusal) return reportRefusal(plan, options);

  const receipts: Receipt[] = [];
  for (const command of options.dryRun ? [] : plan.commands) {
    try {
      receipts.push(await game.send(command));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const sent = `${receipts.length} of ${counted(plan.commands.length, 'command')} went through.`;
      const detail = `${error.message} ${sent} Import the file again to add the rest.`;
      process.exitCode = error.status >= 400 && error.status < 500 ? EXIT.no : EXIT.failed;
      if (options.json) printJson({ receipts, error: { code: error.code, detail } });
      return warn(`error: ${detail}`);
    }
  }
  const { spells, notes, needsApproval } = plan;
  if (options.json) printJson({ spells, notes, needsApproval, receipts });
  else print(...notes, outcomeOf(plan, options.dryRun), ...receipts.map((receipt) => aside(receipt.link)));
}

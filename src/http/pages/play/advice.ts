import type { Rules } from '../../../core/game/contract.ts';
import { labelOf } from '../form/labels.ts';
import { titleOf } from './titles.ts';

/**
 * The ways in which a refusal names part of the API: `Send cascade: true`, `with start-scene.` and `freeHand`. A
 * quotation is matched whole, so that nothing in it is.
 */
const API_PHRASE = /“[^”]*”|\bSend \w+: true|\bwith [a-z-]+(?=[.,]|$)|\b[a-z]+[A-Z]\w*/g;

/** What the pages say for each phrase that names a switch, a command or a field of this game. */
function glossaryOf({ commands, ruleset, houseRules }: Rules): Map<string, string> {
  const glossary = new Map<string, string>();
  for (const command of commands.values()) {
    glossary.set(`with ${command.type}`, `with “${titleOf(command)}”`);
    for (const [key, { type }] of Object.entries(command.json.properties ?? {})) {
      if (type === 'boolean') glossary.set(`Send ${key}: true`, `Tick “${labelOf(key)}”`);
    }
  }
  for (const key of Object.keys({ ...ruleset.sheet.schema.shape, ...houseRules.defaults })) {
    glossary.set(key, `“${labelOf(key)}”`);
  }
  return glossary;
}

/** A refusal's sentence, with commands and fields called what their forms call them. */
export function adviceOf(rules: Rules, detail: string): string {
  const glossary = glossaryOf(rules);
  return detail.replace(API_PHRASE, (phrase) => glossary.get(phrase) ?? phrase);
}

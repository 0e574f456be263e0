import { type Kit, kit, type Move } from '../../rules/contract.ts';
import type { Table } from '../../rules/table.ts';
import type { TotemEvent } from './events.ts';
import type { HouseRules } from './house-rules.ts';
import type { Sheet } from './sheet.ts';

export type TotemTable = Table<Sheet, HouseRules>;
export type TotemMove = Move<Sheet, HouseRules, TotemEvent>;

export const { command, prompt, ruleset }: Kit<Sheet, HouseRules, TotemEvent> = kit();

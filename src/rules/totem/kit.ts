import { type Kit, kit, type Turn } from '../contract.ts';
import type { Table } from '../table.ts';
import type { TotemEvent } from './events.ts';
import type { HouseRules } from './house-rules.ts';
import type { Sheet } from './sheet.ts';

export type TotemTable = Table<Sheet, HouseRules>;
export type TotemTurn = Turn<Sheet, HouseRules, TotemEvent>;

export const { command, prompt, ruleset }: Kit<Sheet, HouseRules, TotemEvent> = kit();

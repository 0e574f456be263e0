import { kit, type Move } from '../../rules/contract.ts';
import type { Table } from '../../rules/table.ts';
import type { SpiritEvent } from './events.ts';
import type { HouseRules } from './house-rules.ts';
import type { Sheet } from './sheet.ts';

export type SpiritTable = Table<Sheet, HouseRules>;
export type SpiritMove = Move<Sheet, HouseRules, SpiritEvent>;

export const { command, prompt, ruleset } = kit<Sheet, HouseRules, SpiritEvent>();

import type { Ruleset } from '../rules/contract.ts';
import { custom } from './custom/index.ts';
import { defiant } from './defiant/index.ts';
import { spirit } from './spirit/index.ts';
import { totem } from './totem/index.ts';

export const RULESETS: readonly Ruleset[] = [spirit, totem, defiant, custom];

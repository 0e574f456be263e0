import type { Command } from 'commander';

export function addDiscordCommands(_program: Command): void {}

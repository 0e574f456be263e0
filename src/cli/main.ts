#!/usr/bin/env node
import { Command } from 'commander';
import { startServer } from '../local/server.ts';
import { readSettings } from '../local/settings.ts';
import { addDiscordCommands } from './discord.ts';

const program = new Command('casting-ledger');
program.command('serve').action(async () => {
  const server = await startServer(readSettings(process.env), new URL('assets/', import.meta.url));
  console.log(`Listening on ${server.url}\nOperator key: ${server.operatorKey}`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, server.stop);
});
addDiscordCommands(program);
await program.parseAsync();

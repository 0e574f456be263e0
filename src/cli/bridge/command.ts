import type { Command } from 'commander';

const NOTES = `
Environment, all required:
  LEDGER_TOKEN               the join link of a bot's seat
  LEDGER_DISCOURSE_URL       the forum's address
  LEDGER_DISCOURSE_API_KEY   its API key, which is sent to that address alone
  LEDGER_DISCOURSE_USERNAME  the forum account that replies`;

const another = (player: string, players: readonly string[] = []): string[] => [...players, player];

export function addBridgeCommands(program: Command): void {
  program
    .command('bridge')
    .description('play from a forum')
    .command('discourse')
    .description('run the commands in a topic’s posts, and reply there')
    .argument('<topic>', 'its link or number')
    .requiredOption('--player <username=seat>', 'a forum user and the seat that they play; one for each', another)
    .option('--state <file>', 'where to keep its place (default: bridge-<host>-<topic>.json)')
    .option('--every <seconds>', 'the pause between looks; a tenth of it parts any two requests', '15')
    .addHelpText('after', NOTES)
    .action(async (topic, options) => (await import('./start.ts')).bridgeDiscourse(topic, options));
}

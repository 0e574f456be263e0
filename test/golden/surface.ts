import { readdirSync, readFileSync } from 'node:fs';
import manifest from '../../package.json' with { type: 'json' };
import { buildProgram } from '../../src/cli/program.ts';
import * as audit from '../../src/exports/audit.ts';
import * as client from '../../src/exports/client.ts';
import * as core from '../../src/exports/core.ts';
import * as index from '../../src/exports/index.ts';
import { viewRulesets } from '../../src/http/api/service.ts';
import { openApiDocument } from '../../src/http/reference/openapi.ts';

function commandLines(command, path = []) {
  const name = [...path, command.name()].join(' ');
  return [
    `command ${name}, needing ${command.registeredArguments.filter(({ required }) => required).length}`,
    ...command.registeredArguments.map((_, place) => `argument ${place + 1} of ${name}`),
    ...command.options.map(({ long }) => `flag ${name} ${long}`),
    ...command.commands.flatMap((inner) => commandLines(inner, [name])),
  ];
}

function settings() {
  const folders = ['cli', 'local'].map((folder) => new URL(`../../src/${folder}/`, import.meta.url));
  const sources = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => readFileSync(new URL(file, folder))),
  );
  return [...new Set(sources.join().match(/\b(LEDGER_[A-Z_]+|PORT|HOST)\b/g))].map((name) => `setting ${name}`);
}

function library() {
  const service = client.createClient({ url: 'http://127.0.0.1' });
  const game = service.game('');
  const parts = { index, audit, client, core, service, game, webhooks: game.webhooks };
  return [
    ...Object.keys(manifest.exports).map((path) => `entry point ${path}`),
    ...Object.entries(parts).flatMap(([part, members]) => Object.keys(members).map((name) => `export ${part}.${name}`)),
  ];
}

/** All that a program can be written against, as plain JSON. */
export const surface = () =>
  JSON.parse(
    JSON.stringify({
      openapi: openApiDocument(),
      rulesets: viewRulesets(),
      names: [...commandLines(buildProgram()), ...settings(), ...library()].sort(),
    }),
  );

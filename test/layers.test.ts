import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { RULESETS } from '../src/core/rulesets/registry.ts';

/** Imports point down this list only. Folders in one row do not import each other. */
const ROWS = [
  ['infra'],
  ['lambda', 'local', 'cli', 'browser', 'exports'],
  ['client', 'operator'],
  ['http'],
  ['jobs'],
  ['webhooks'],
  ['present'],
  ['audit'],
  ['narrate'],
  ['ledger'],
  ['store'],
  ['input'],
  ['core/game'],
  ['core/rulesets'],
  ['core/dice'],
  ['core/rules'],
  ['core/proof'],
];
/** These run in a browser as they are. */
const PORTABLE = [...ROWS.slice(-6).flat(), 'narrate', 'audit', 'client', 'browser', 'exports'];
const MAKE_THE_CLIENT = ['lambda', 'cli'];

const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));
const folderOf = (path) => /^(?:src\/)?((?:core\/)?[^/]+)/.exec(path)[1];
const rulesetOf = (path) => RULESETS.find(({ id }) => path.startsWith(`src/core/rulesets/${id}/`))?.id;

const versionOf = (name) => manifest.dependencies[/^(@[^/]+\/)?[^/]+/.exec(name)[0]] ?? '';

const IMPORT = /^(?:import|export)\s+(?:([^;'=]*?)\s+from\s+)?'([^']+)'|\bimport\('([^']+)'\)/gm;

function importsOf(file, source) {
  return [...source.matchAll(IMPORT)].map(([, names = '', stated, dynamic]) => {
    const name = stated ?? dynamic;
    const path = name.startsWith('.') ? posix.join(posix.dirname(file), name) : undefined;
    return {
      file,
      from: folderOf(file),
      name,
      names,
      path,
      to: path && folderOf(path),
      typeOnly: /^type\b/.test(names),
    };
  });
}

/** Each rule says whether an import breaks it. */
const RULES = {
  'points up or sideways': ({ from, to, path }) =>
    path?.match(/\.tsx?$/) && to !== from && rowOf(to) <= rowOf(from) && !(from === 'cli' && to === 'local'),
  'needs Node or AWS': ({ from, name }) => PORTABLE.includes(from) && (isBuiltin(name) || /^@?aws-/.test(name)),
  'speaks DynamoDB': ({ file, from, name, names }) =>
    /^@aws-sdk\/.*dynamodb/.test(name) &&
    !file.startsWith('src/store/dynamodb/') &&
    !(MAKE_THE_CLIENT.includes(from) && /^(type )?\{ DynamoDBClient(, type \w+)* \}$/.test(names)),
  'speaks SQLite': ({ file, name }) => /^libsql/.test(name) && !file.startsWith('src/store/sqlite/'),
  'reaches past the port': ({ file, from, path }) => {
    const adapter = /^src\/store\/\w+\//.exec(path)?.[0];
    return adapter && !file.startsWith(adapter) && rowOf(from) > rowOf('cli');
  },
  'names a ruleset': ({ file, path }) =>
    path &&
    rulesetOf(path) &&
    rulesetOf(path) !== rulesetOf(file) &&
    file !== 'src/core/rulesets/registry.ts' &&
    !(rulesetOf(path) === 'custom' && file.startsWith('src/input/rulebook/')),
  'brings the server into a browser': ({ from, to, typeOnly }) =>
    from !== 'browser' &&
    PORTABLE.includes(from) &&
    to &&
    rowOf(to) > rowOf(from) &&
    !PORTABLE.includes(to) &&
    !typeOnly,
  // A cache holds answers, and cannot change one.
  'lets a replay depend on a library that is not pinned': ({ from, name, path }) =>
    from.startsWith('core/') && !path && !isBuiltin(name) && /^[~^]/.test(versionOf(name)) && name !== 'lru-cache',
};

const SHOWS_STATE = /^src\/(http\/|webhooks\/|jobs\/luck\/view)/;
const GIVES_STORED_STATE =
  /\b(Game|Head|Visit|Moment|Accepted|Draft|Loaded|visit|visitAt|momentsAt|submit|load|advance|applyEntry)\b/;

/** A file that can hold a stored state reads only its `seq`. For the rest it goes through present/state.ts. */
function passesTheGate(file, source) {
  const code = source.replace(IMPORT, '').replace(/\/\*.*?\*\/|\/\/ [^\n]*|'[^'\n]*'/gs, '');
  const stored = ({ to, names }) => ['ledger', 'core/game'].includes(to) && GIVES_STORED_STATE.test(names);
  const holds = importsOf(file, source).some(stored) || /\bgames\.(current|cached|since)\b/.test(code);
  // `publicState(game, after.state)` is the way through.
  const reads = code.replace(/\b(stateFor|publicState)\([^()]*\)/g, '');
  return (
    !holds ||
    !/(?<!\.)\.(state|before|after)\b(?!\.seq\b)|[{,]\s*(state|before|after)\b[^{}()=;]*\}[\s}]*[=:]/.test(reads)
  );
}

const faultsOf = (file, source) => [
  ...importsOf(file, source).flatMap((one) =>
    Object.keys(RULES).flatMap((rule) => (RULES[rule](one) ? [`${file}: ${one.name} ${rule}`] : [])),
  ),
  ...(SHOWS_STATE.test(file) && !passesTheGate(file, source) ? [`${file} reads a state around the gate`] : []),
];

const root = new URL('../', import.meta.url);
const files = ['src', 'infra']
  .flatMap((top) => readdirSync(new URL(top, root), { recursive: true }).map((name) => `${top}/${name}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.tsx?$/.test(file));

test('every folder has its row', () => {
  expect([...new Set(files.map(folderOf))].sort()).toEqual(ROWS.flat().sort());
});

test('no import breaks a rule of the layers', () => {
  expect(files.flatMap((file) => faultsOf(file, readFileSync(new URL(file, root), 'utf8')))).toEqual([]);
});

test.each([
  ['src/core/rules/a.ts', "import { decide } from '../game/decide.ts';", 'points up or sideways'],
  ['src/core/game/a.ts', "import type {\n  Lookup,\n} from '../../input/tidy.ts';", 'points up or sideways'],
  ['src/ledger/a.ts', "import { audit } from '../audit/audit.ts';", 'points up or sideways'],
  ['src/ledger/a.ts', "import { render } from '../narrate/markup.ts';", 'points up or sideways'],
  ['src/lambda/a.ts', "export * from '../local/server.ts';", 'points up or sideways'],
  ['src/local/a.ts', "const cli = await import('../cli/main.ts');", 'points up or sideways'],
  ['src/cli/a.ts', "import '../../test/support/table.ts';", 'points up or sideways'],
  ['src/audit/a.ts', "import { createHash } from 'crypto';", 'needs Node or AWS'],
  ['src/core/proof/a.ts', "import { SQSClient } from '@aws-sdk/client-sqs';", 'needs Node or AWS'],
  ['src/ledger/a.ts', "import { DynamoDBClient } from '@aws-sdk/client-dynamodb';", 'speaks DynamoDB'],
  ['src/cli/a.ts', "import { DynamoDBClient, ScanCommand } from '@aws-sdk/client-dynamodb';", 'speaks DynamoDB'],
  ['src/operator/a.ts', "import type { DynamoDBClient } from '@aws-sdk/client-dynamodb';", 'speaks DynamoDB'],
  ['src/local/a.ts', "import Database from 'libsql';", 'speaks SQLite'],
  ['src/ledger/a.ts', "import { connect } from '../store/sqlite/connection.ts';", 'reaches past the port'],
  ['src/http/pages/a.tsx', "import { spirit } from '../../core/rulesets/spirit/index.ts';", 'names a ruleset'],
  ['src/core/rulesets/totem/a.ts', "import { check } from '../spirit/check.ts';", 'names a ruleset'],
  ['src/client/a.ts', "import { present } from '../present/record.ts';", 'brings the server into a browser'],
  ['src/audit/a.ts', "import { load } from '../ledger/load.ts';", 'brings the server into a browser'],
  ['src/http/pages/a.ts', "import { visit } from '../../ledger/access.ts';\nshow(visited.game.state);", 'the gate'],
  ['src/http/pages/a.ts', "import type { Moment } from '../../ledger/past.ts';\nconst { after } = m;", 'the gate'],
  ['src/http/discord/a.ts', 'const { id, state } = await ledger.games.current(id);', 'the gate'],
  ['src/core/game/a.ts', "import { html } from 'hono/html';", 'not pinned'],
])('in %s, the check finds that %j %s', (file, source, rule) => {
  expect(faultsOf(file, source)).toEqual([expect.stringContaining(rule)]);
});

import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { RULESETS } from '../src/rules/registry.ts';

/** Imports point down this list only. Folders in one row do not import each other. */
const ROWS = [
  ['infra'],
  ['lambda', 'local', 'cli', 'browser', 'exports'],
  ['client', 'operator'],
  ['http'],
  ['projectors'],
  ['webhooks'],
  ['ledger'],
  ['store'],
  ['audit'],
  ['narrate'],
  ['game'],
  ['rules'],
  ['proof'],
];
/** These run in a browser as they are. */
const PORTABLE = [...ROWS.slice(-5).flat(), 'client', 'browser', 'exports'];
const MAKE_THE_CLIENT = ['lambda', 'local', 'cli'];

const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));
const folderOf = (path) => path.split('/')[path.startsWith('src/') ? 1 : 0];
const rulesetOf = (path) => RULESETS.find(({ id }) => path.startsWith(`src/rules/${id}/`))?.id;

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
  'speaks DynamoDB': ({ from, name, names, typeOnly }) =>
    /^@aws-sdk\/.*dynamodb/.test(name) &&
    from !== 'store' &&
    !typeOnly &&
    !(MAKE_THE_CLIENT.includes(from) && /^\{ DynamoDBClient(, type \w+)* \}$/.test(names)),
  'names a ruleset': ({ file, path }) =>
    path && rulesetOf(path) && rulesetOf(path) !== rulesetOf(file) && file !== 'src/rules/registry.ts',
  'brings the server into the client': ({ from, to, typeOnly }) =>
    from === 'client' && to && !PORTABLE.includes(to) && !typeOnly,
};

const faultsOf = (file, source) =>
  importsOf(file, source).flatMap((one) =>
    Object.keys(RULES).flatMap((rule) => (RULES[rule](one) ? [`${file}: ${one.name} ${rule}`] : [])),
  );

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
  ['src/rules/a.ts', "import { decide } from '../game/decide.ts';", 'points up or sideways'],
  ['src/game/a.ts', "import type {\n  Item,\n} from '../store/items.ts';", 'points up or sideways'],
  ['src/lambda/a.ts', "export * from '../local/server.ts';", 'points up or sideways'],
  ['src/local/a.ts', "const cli = await import('../cli/main.ts');", 'points up or sideways'],
  ['src/cli/a.ts', "import '../../test/support/table.ts';", 'points up or sideways'],
  ['src/audit/a.ts', "import { createHash } from 'crypto';", 'needs Node or AWS'],
  ['src/proof/a.ts', "import { SQSClient } from '@aws-sdk/client-sqs';", 'needs Node or AWS'],
  ['src/ledger/a.ts', "import { DynamoDBClient } from '@aws-sdk/client-dynamodb';", 'speaks DynamoDB'],
  ['src/cli/a.ts', "import { DynamoDBClient, ScanCommand } from '@aws-sdk/client-dynamodb';", 'speaks DynamoDB'],
  ['src/http/pages/a.tsx', "import { spirit } from '../../rules/spirit/index.ts';", 'names a ruleset'],
  ['src/rules/totem/a.ts', "import { check } from '../spirit/check.ts';", 'names a ruleset'],
  ['src/client/a.ts', "import { present } from '../ledger/present.ts';", 'brings the server into the client'],
])('in %s, the check finds that %j %s', (file, source, rule) => {
  expect(faultsOf(file, source)).toEqual([expect.stringContaining(rule)]);
});

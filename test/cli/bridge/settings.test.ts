import { expect, it } from 'vitest';
import { settingsOf } from '../../../src/cli/bridge/settings.ts';

const ENV = {
  LEDGER_TOKEN: `https://dice.example/g/${'a'.repeat(32)}/join#the-token`,
  LEDGER_DISCOURSE_URL: ' Example.org/forum/ ',
  LEDGER_DISCOURSE_API_KEY: 'the-key\n',
  LEDGER_DISCOURSE_USERNAME: '@DiceBot',
};

const read = ({ topic = '42', env, ...options }) =>
  settingsOf(topic, { player: ['ana=Ana'], every: '15', ...options }, { ...ENV, ...env });

it.each([
  '42',
  'https://example.org/forum/t/42',
  'https://example.org/forum/t/42/7',
  'https://example.org/forum/t/the-tower/42/7?u=ana#top',
  'example.org/forum/t/1001-nights/42',
])('reads the topic in %s', (topic) => {
  const forum = { url: 'https://example.org/forum', key: 'the-key', username: 'DiceBot', topic: 42, gapMs: 1500 };
  expect(read({ topic })).toMatchObject({ forum, file: 'bridge-example.org-42.json' });
});

it.each([
  [{ topic: 'https://example.org.evil.example/forum/t/a/42' }, 'a link that starts with https://example.org/forum/t/'],
  [{ topic: 'https://example.org/forum/c/games/4' }, 'The topic must be'],
  [{ env: { LEDGER_DISCOURSE_URL: 'http://example.org' } }, 'in the clear'],
  [{ env: { LEDGER_DISCOURSE_URL: 'https://a:the-key@example.org' } }, 'must be the forum’s address'],
  [{ env: { LEDGER_DISCOURSE_API_KEY: 'the-key “x”' } }, 'Copy it again'],
  [{ env: { LEDGER_DISCOURSE_USERNAME: '' } }, 'Set LEDGER_DISCOURSE_USERNAME'],
  [{ env: { LEDGER_TOKEN: 'the-token' } }, 'the whole join link'],
  [{ player: ['Ana'] }, '--player takes'],
  [{ player: ['dicebot=Ana'] }, 'an account of its own'],
  [{ every: 'often' }, '--every takes'],
])('refuses %j, and quotes no secret', (given, message) => {
  expect(() => read(given)).toThrow(message);
  expect(() => read(given)).not.toThrow(/the-key|the-token/);
});

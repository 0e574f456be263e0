import { describe, expect, it } from 'vitest';
import { checkUrl, isDiscordUrl, shownUrl, targetOf } from '../../src/webhooks/address.ts';
import { parseAdd } from '../../src/webhooks/requests.ts';
import { startGame } from '../support/table.ts';

// These functions only read text: nothing here is looked up or connected to.

describe('a webhook’s URL', () => {
  it.each([
    ...['127.0.0.1', '2130706433', '0x7f.1', '0.0.0.0', '10.0.0.1', '172.16.0.1', '192.168.1.1', '169.254.1.1'],
    ...['100.64.0.1', '224.0.0.1', '[::1]', '[::]', '[fd00::1]', '[fe80::1]', '[::ffff:10.0.0.1]', '[64:ff9b::a00:1]'],
    ...['localhost', 'LOCALHOST.', 'app.localhost', 'example.com@127.0.0.1'],
  ])('is refused at %s, unless private addresses are allowed', (host) => {
    expect(() => checkUrl(`https://${host}/`, false)).toThrow('must not be a private address');
    expect(checkUrl(`https://${host}/`, true).protocol).toBe('https:');
  });

  it.each([
    ['http://example.com/', 'not http://'],
    ['ftp://example.com/', 'must start with https://'],
    ['example.com/hook', 'must be a whole URL'],
    ['https://example.com/a\nb', 'must be a whole URL'],
    ['https://bot:100%@example.com/', 'percent sign'],
  ])('is refused as %j, with the reason', (url, reason) => {
    expect(() => checkUrl(url, false)).toThrow(reason);
  });

  it('is taken as people paste it', () => {
    expect(checkUrl(' HTTPS://Example.com:443/Hook#top\r\n', false).href).toBe('https://example.com/Hook');
  });

  it('is shown without its password or query', () => {
    expect(shownUrl(new URL('https://bot:pw@example.com/hook?key=1'), 'standard')).toBe('https://example.com/hook?…');
  });
});

describe('a Discord webhook’s URL', () => {
  const url = 'https://discord.com/api/webhooks/123/token';
  const { state } = startGame('spirit');

  it('implies its format, and refuses the other', () => {
    expect(parseAdd(state, { url }, false).format).toBe('discord');
    expect(() => parseAdd(state, { url, format: 'standard' }, false)).toThrow('format: must be discord');
    expect(isDiscordUrl(new URL('https://notdiscord.com/api/webhooks/123/token'))).toBe(false);
  });

  it('is shown without its token', () => {
    expect(shownUrl(new URL(url), 'discord')).toBe('https://discord.com/api/webhooks/123/…');
  });

  it('is called in the version of the API that counts in seconds', () => {
    expect(targetOf(`${url}?thread_id=7`, 'discord').href).toBe(
      'https://discord.com/api/v10/webhooks/123/token?thread_id=7&wait=true',
    );
  });
});

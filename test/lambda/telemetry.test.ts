import { describe, expect, it, vi } from 'vitest';
import { log } from '../../src/lambda/telemetry.ts';

describe('an error in a function’s log', () => {
  it('has none of its properties, and no whole id or token that its message quotes', () => {
    const [game, token] = ['0123456789abcdef'.repeat(2), `seat2_${'fedcba9876'.repeat(4)}`];
    const error = Object.assign(new Error(`No ${game} for ${token}`), { $response: { body: 'the response' } });
    const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);

    log.error('request failed', error, { projector: 'luck' });

    const [[line]] = write.mock.calls;
    write.mockRestore();
    expect(JSON.parse(line)).toMatchObject({
      level: 'ERROR',
      message: 'request failed',
      projector: 'luck',
      error: { name: 'Error', message: 'No 01234567… for seat2_fedcba98…' },
    });
    for (const secret of [game, token, 'the response']) expect(line).not.toContain(secret);
  });
});

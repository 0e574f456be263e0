import { expect, test } from 'vitest';
import { audit } from '../../src/audit/audit.ts';
import { createClient } from '../../src/client/client.ts';
import { exportGame } from '../../src/client/export.ts';
import { playSample } from '../../src/client/sample.ts';
import { RULESETS } from '../../src/core/rulesets/registry.ts';
import { OPERATOR_KEY, PUBLIC_URL, startService, testDatabase } from '../support/service.ts';

const service = startService(await testDatabase());
const operator = createClient({ url: PUBLIC_URL, token: OPERATOR_KEY, fetch: service.app.request });

test.each(RULESETS)(
  'the $id sample fells a foe, amends a cast, leaves nothing waiting, and verifies',
  async (ruleset) => {
    const { gm, receipts } = await playSample(operator, ruleset);
    const rolls = receipts.filter(({ entry }) => entry.roll);

    expect(rolls.length).toBeGreaterThan(0);
    const events = receipts.flatMap(({ entry }) => entry.events);
    expect(events.some(({ type, foes }) => type === 'foes-opened' && foes[0].fallen)).toBe(true);
    expect(events.find(({ type }) => type === 'amended').events[0]).toMatchObject(
      ruleset.withBook ? { action: 'cast' } : { type: 'cast' },
    );
    expect(await gm.state()).toMatchObject({ prompts: [], foes: [] });
    expect(await audit(await exportGame(gm), { links: receipts.map(({ link }) => link) })).toMatchObject({
      verdict: 'verified',
      entries: receipts.length + 1,
      rolls: rolls.length,
    });
    for (const { entry } of receipts) expect((await gm.replay(entry.seq)).verdict).toBe('verified');
    expect(service.logged).toEqual([]);
  },
);

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { bundleFunction, FUNCTIONS } from './bundle.ts';
import { readSettings } from './settings.ts';
import { defineStack } from './stack.ts';

/** Writes the stack that the app's context describes, with its bundles, to the app's folder. It needs no network. */
export async function synthesise(app: App): Promise<void> {
  const settings = readSettings(app.node.getAllContext());
  const bundles = await mkdtemp(join(tmpdir(), 'casting-ledger-bundles-'));
  try {
    await Promise.all(FUNCTIONS.map((name) => bundleFunction(name, join(bundles, name))));
    defineStack(app, settings, bundles);
    Validations.of(app).addPlugins(new AwsSolutionsChecks(app, { writeSuppressionsToCloudFormation: true }));
    app.synth();
  } finally {
    await rm(bundles, { recursive: true, force: true });
  }
}

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { bundleFunction, FUNCTIONS } from './bundle.ts';
import { deployedSettings } from './deployed.ts';
import { readContext, type Settings, settle, type Values } from './settings.ts';
import { defineStack, stackName } from './stack.ts';

/** The `cdk` command names an account whenever it has credentials, and bundles nothing for `bootstrap` or `destroy`. */
export async function settingsFor(context: Values, env: NodeJS.ProcessEnv): Promise<Settings> {
  const asked = readContext(context);
  const { CDK_DEFAULT_ACCOUNT: account, CDK_DEFAULT_REGION: region } = env;
  const mayDeploy = account && (context['aws:cdk:bundling-stacks'] as unknown[] | undefined)?.length !== 0;
  if (!mayDeploy || asked.afresh) return settle(asked);
  return settle(asked, await deployedSettings(stackName(asked.stage), account, region));
}

/** Writes the stack that the app's context describes, with its bundles, to the app's folder. */
export async function synthesise(app: App, env: NodeJS.ProcessEnv = {}): Promise<void> {
  const settings = await settingsFor(app.node.getAllContext(), env);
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

// The CDK app that cdk.json names.
import { App } from 'aws-cdk-lib';
import { SetupError } from '../src/local/setup-error.ts';
import { synthesise } from './synthesise.ts';

try {
  await synthesise(new App(), process.env);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

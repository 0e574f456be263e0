import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { required, type Variable } from './environment.ts';
import { CLIENT_CONFIG, impatient } from './timeouts.ts';

let client: SecretsManagerClient | undefined;

/** The key in the secret that a variable names. A key that was pasted in with a line break is the same key. */
export async function readSecret(variable: Variable): Promise<string> {
  client ??= impatient(new SecretsManagerClient(CLIENT_CONFIG));
  const { SecretString } = await client.send(new GetSecretValueCommand({ SecretId: required(variable) }));
  const key = SecretString?.trim();
  if (!key) throw new Error(`The secret in ${variable} holds no text.`);
  return key;
}

import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

/** The CDK app, run as the `cdk` command would run it. That command calls out, so tests never use it. */

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const readJson = async (...path) => JSON.parse(await readFile(join(...path), 'utf8'));

/** Runs the app into `folder`. It rejects with `code` and `stderr` if the app fails. */
export async function runApp(settings, folder) {
  const { app, context } = await readJson(ROOT, 'cdk.json');
  const [, ...args] = app.split(' ');
  const env = {
    ...process.env,
    CDK_DEFAULT_ACCOUNT: '',
    CDK_OUTDIR: folder,
    CDK_CONTEXT_JSON: JSON.stringify({ ...context, ...settings }),
  };
  return promisify(execFile)(process.execPath, args, { cwd: ROOT, env });
}

/** The synthesised stack. `remove` deletes its folder. */
export async function synthesiseStack(settings = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'casting-ledger-stack-'));
  const remove = () => rm(folder, { recursive: true, force: true });
  const { stderr } = await runApp(settings, folder).catch(async (error) => {
    await remove();
    throw error;
  });
  const { artifacts } = await readJson(folder, 'manifest.json');
  const [name] = Object.entries(artifacts).find(([, { type }]) => type === 'aws:cloudformation:stack');
  const template = await readJson(folder, `${name}.template.json`);
  const { files } = await readJson(folder, `${name}.assets.json`);

  /** Each resource of a type, such as `SQS::Queue`, as its properties together with its id and policies. */
  const all = (type) =>
    Object.entries(template.Resources)
      .filter(([, { Type }]) => Type === `AWS::${type}`)
      .map(([id, { Properties, ...rest }]) => ({ id, ...Properties, ...rest }));

  /** The resource whose construct has this id. */
  const one = (type, construct) => all(type).find(({ id }) => id.slice(0, -8) === construct);

  /** Every statement of a function's role, unresolved. */
  const statementsOf = (construct) => {
    const [role] = one('Lambda::Function', construct).Role['Fn::GetAtt'];
    const attached = all('IAM::Policy').filter(({ Roles }) => Roles.some(({ Ref }) => Ref === role));
    const inline = template.Resources[role].Properties.Policies ?? [];
    return [...attached, ...inline].flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
  };

  /** The folder that is uploaded as a function's code. */
  const codeOf = (construct) => {
    const hash = one('Lambda::Function', construct).Code.S3Key.replace('.zip', '');
    return join(folder, files[hash].source.path);
  };

  return { name, folder, template, stderr, all, one, statementsOf, codeOf, remove };
}

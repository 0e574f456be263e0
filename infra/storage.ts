import { RemovalPolicy, type Stack, Validations } from 'aws-cdk-lib';
import { AttributeType, BillingMode, StreamViewType, Table, type TableProps } from 'aws-cdk-lib/aws-dynamodb';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { SORT_KEYS } from '../src/store/dynamodb/store.ts';
import type { Store } from '../src/store/store.ts';

/**
 * What a deployment cannot lose. Never change an id here, a table's keys or how a secret is generated: CloudFormation
 * would answer with an empty table or a new master key.
 */
export interface Storage {
  readonly tables: Readonly<Record<keyof Store, Table>>;
  readonly masterKey: Secret;
  readonly operatorKey: Secret;
}

const KEPT = {
  removalPolicy: RemovalPolicy.RETAIN,
  deletionProtection: true,
  pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
};

const KEY_TYPES = { N: AttributeType.NUMBER, S: AttributeType.STRING };

export function defineStorage(stack: Stack): Storage {
  const table = (id: string, name: keyof Store, props: Partial<TableProps>): Table =>
    new Table(stack, id, {
      partitionKey: { name: 'game', type: AttributeType.STRING },
      sortKey: { name: SORT_KEYS[name].name, type: KEY_TYPES[SORT_KEYS[name].type] },
      billingMode: BillingMode.PAY_PER_REQUEST,
      ...props,
    });

  const key = (id: string, description: string, passwordLength: number, whyNotRotated: string): Secret => {
    const secret = new Secret(stack, id, {
      description: `${stack.stackName}: ${description}`,
      generateSecretString: { passwordLength, excludePunctuation: true },
      removalPolicy: RemovalPolicy.RETAIN,
    });
    Validations.of(secret).acknowledge({ id: 'AwsSolutions-SMG4', reason: whyNotRotated });
    return secret;
  };

  const views = table('Views', 'views', { removalPolicy: RemovalPolicy.DESTROY });
  Validations.of(views).acknowledge({
    id: 'AwsSolutions-DDB3',
    reason: 'The rebuild command makes every view again from the ledger.',
  });

  return {
    tables: {
      // A record only says that a game has grown, so it carries no entry and no secret.
      ledger: table('Ledger', 'ledger', { ...KEPT, stream: StreamViewType.KEYS_ONLY }),
      views,
      ops: table('Ops', 'ops', KEPT),
    },
    masterKey: key(
      'MasterKey',
      'encrypts the secret of every game. Never change it.',
      64,
      'It encrypts secrets in ledger items that can never be rewritten. Backup and restore move games to a new key.',
    ),
    operatorKey: key(
      'OperatorKey',
      'creates and lists games.',
      48,
      'People and bots hold it, and a rotation could not tell them. The operator can replace it at any time.',
    ),
  };
}

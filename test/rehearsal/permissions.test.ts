import { describe, expect, it } from 'vitest';
import { allows, needsOf } from './permissions.ts';

const TABLE = 'arn:aws:dynamodb:us-east-1:123456789012:table/';
const READER = [{ Effect: 'Allow', Action: ['dynamodb:Query', 'dynamodb:Batch?et*'], Resource: `${TABLE}ledger` }];

const may = (role, operation, input) => allows(role, needsOf(`DynamoDB_20120810.${operation}`, input));

describe('the rehearsal’s check of a call against a role', () => {
  it('allows a listed action on a listed table', () => {
    expect(may(READER, 'Query', { TableName: 'ledger' })).toBe(true);
    expect(may(READER, 'BatchGetItem', { RequestItems: { ledger: {} } })).toBe(true);
  });

  it.each([
    ['another action', 'PutItem', { TableName: 'ledger' }],
    ['another table', 'Query', { TableName: 'ledger2' }],
    ['an index of the table', 'Query', { TableName: 'ledger', IndexName: 'seats' }],
    ['a batch that also reads another table', 'BatchGetItem', { RequestItems: { ledger: {}, ops: {} } }],
    ['a call whose resource it cannot tell', 'Query', {}],
  ])('refuses %s', (_, operation, input) => {
    expect(may(READER, operation, input)).toBe(false);
  });

  it('lets a denial win', () => {
    const role = [...READER, { Effect: 'Deny', Action: 'dynamodb:*', Resource: '*' }];

    expect(may(role, 'Query', { TableName: 'ledger' })).toBe(false);
  });

  it('refuses a service that it does not know, whatever the role', () => {
    expect(allows([{ Effect: 'Allow', Action: '*', Resource: '*' }], needsOf('TrentService.Decrypt', {}))).toBe(false);
  });

  it('fails on a statement with a condition, sooner than pass over it', () => {
    const role = [{ ...READER[0], Condition: { Bool: { 'aws:SecureTransport': 'true' } } }];

    expect(() => may(role, 'Query', { TableName: 'ledger' })).toThrow('Condition');
  });
});

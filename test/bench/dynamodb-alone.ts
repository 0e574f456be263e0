export { DynamoDBClient, PutItemCommand, QueryCommand } from '@aws-sdk/client-dynamodb';

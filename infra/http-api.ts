import { CfnOutput, type Stack, Validations } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import * as gateway from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import { Certificate, CertificateValidation } from 'aws-cdk-lib/aws-certificatemanager';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { ARecord, HostedZone, RecordTarget } from 'aws-cdk-lib/aws-route53';
import { ApiGatewayv2DomainProperties } from 'aws-cdk-lib/aws-route53-targets';
import { defineLogGroup } from './functions.ts';
import type { Settings } from './settings.ts';

/** No path, query, header or address: a game's id lets anyone read an unlisted game. */
const ACCESS_LOG = {
  requestId: '$context.requestId',
  time: '$context.requestTime',
  method: '$context.httpMethod',
  route: '$context.routeKey',
  status: '$context.status',
  bytes: '$context.responseLength',
  milliseconds: '$context.responseLatency',
  lambdaRequestId: '$context.integration.requestId',
  gatewayError: '$context.error.responseType',
};

/** The app does the routing. These only give the access log a route to name, other than `$default`. */
const NAMED_ROUTES = ['/v1/games/{game}/commands', '/v1/{rest+}', '/discord/interactions', '/assets/{file+}'];

function defineDomain(stack: Stack, domainName: string, settings: Settings): gateway.DomainName {
  const { certificateArn, hostedZoneId } = settings;
  // The zone's real name would take a look-up, and only serves to complete record names that are relative.
  const zone = hostedZoneId
    ? HostedZone.fromHostedZoneAttributes(stack, 'Zone', { hostedZoneId, zoneName: domainName })
    : undefined;
  const certificate = certificateArn
    ? Certificate.fromCertificateArn(stack, 'Certificate', certificateArn)
    : new Certificate(stack, 'Certificate', { domainName, validation: CertificateValidation.fromDns(zone) });
  const domain = new gateway.DomainName(stack, 'Domain', { domainName, certificate });
  if (zone) {
    const alias = new ApiGatewayv2DomainProperties(domain.regionalDomainName, domain.regionalHostedZoneId);
    new ARecord(stack, 'DomainRecord', { zone, target: RecordTarget.fromAlias(alias) });
  }
  new CfnOutput(stack, 'DomainTarget', { value: domain.regionalDomainName, description: 'Where the domain points' });
  return domain;
}

/** The gateway's own address stays open beside a domain, so that links which were posted with it go on working. */
export function defineHttpApi(stack: Stack, settings: Settings): { httpApi: gateway.HttpApi; publicUrl: string } {
  const { domainName } = settings;
  const httpApi = new gateway.HttpApi(stack, 'HttpApi', { apiName: stack.stackName, createDefaultStage: false });
  httpApi.addStage('Stage', {
    stageName: '$default',
    autoDeploy: true,
    throttle: { rateLimit: settings.requestsPerSecond, burstLimit: settings.requestBurst },
    accessLogSettings: {
      destination: new gateway.LogGroupLogDestination(defineLogGroup(stack, 'AccessLogs', settings)),
      format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
    },
    domainMapping: domainName ? { domainName: defineDomain(stack, domainName, settings) } : undefined,
  });
  return { httpApi, publicUrl: domainName ? `https://${domainName}` : httpApi.apiEndpoint };
}

export function routeTo(httpApi: gateway.HttpApi, api: IFunction): void {
  const integration = new HttpLambdaIntegration('Integration', api);
  new gateway.HttpRoute(httpApi, 'AnyRoute', { httpApi, routeKey: gateway.HttpRouteKey.DEFAULT, integration });
  for (const path of NAMED_ROUTES) httpApi.addRoutes({ path, integration });
  Validations.of(httpApi).acknowledge({
    id: 'AwsSolutions-APIG4',
    reason: 'The function checks each token against the keys of its game, and links to rolls are open by design.',
  });
}

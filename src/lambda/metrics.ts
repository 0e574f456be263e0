export const METRICS_NAMESPACE = 'CastingLedger';

/** Their one dimension is `service`, the stack's name. Each is billed by the hour, and only for hours when it is sent. */
export type Metric = 'Entries' | 'Errors';

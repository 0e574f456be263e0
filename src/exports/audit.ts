/** `casting-ledger/audit`: judge an export, a checkpoint or a tree proof. Runs in Node and in a browser. */

export { type AuditOptions, audit } from '../audit/audit.ts';
export type { Replay } from '../audit/replay.ts';
export { type AuditedGame, auditAndKeep } from '../audit/replay-export.ts';
export type { Tampered, Unverifiable, Verdict, Verified } from '../audit/verdict.ts';
export { type Checkpoint, readCheckpoint, readVerifierKey } from '../core/proof/checkpoint.ts';
export type { Entry, Export } from '../core/proof/entry.ts';
export { entryLeaf } from '../core/proof/leaf.ts';
export { type Link, readLink } from '../core/proof/link.ts';
export { type TreeHead, verifyConsistency, verifyInclusion } from '../core/proof/tree-proofs.ts';

#!/usr/bin/env node
import { EXIT, guardProcess } from './exit.ts';

guardProcess();
// The SDK is pinned to a release that supports every Node that this package does.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

try {
  // Loaded under the guard, so that a broken installation cannot exit as a tampered game does.
  await (await import('./program.ts')).run();
} catch (error) {
  console.error(error);
  process.exitCode = EXIT.failed;
}

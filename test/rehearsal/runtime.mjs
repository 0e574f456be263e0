// Lambda's part: loads one handler and calls it for each message from the rehearsal, whose clock it keeps.
import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';

const realNow = Date.now;
let ahead = 0;
globalThis.Date = class extends Date {
  constructor(...given) {
    super(...(given.length > 0 ? given : [Date.now()]));
  }

  static now() {
    return realNow() + ahead;
  }
};

const [file, name] = process.argv.slice(2);
const loaded = import(pathToFileURL(file).href);

process.on('message', async ({ event, aheadMs }) => {
  ahead = aheadMs;
  const context = { awsRequestId: randomUUID(), functionName: process.env.AWS_LAMBDA_FUNCTION_NAME };
  try {
    process.send({ result: await (await loaded)[name](event, context) });
  } catch (error) {
    process.send({ error: error.stack });
  }
});

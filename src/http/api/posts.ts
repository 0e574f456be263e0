import * as z from 'zod';
import { isObject } from '../../core/game/json-schema.ts';
import { validate } from '../../core/game/validate.ts';
import { refField } from '../../core/rules/fields.ts';
import { POST_LIMITS } from '../../input/posts/post.ts';
import { isBlank } from '../../input/tidy.ts';
import { snippetsView } from '../../present/past.ts';
import { replyTo, sendPost } from '../../present/post.ts';
import { receiptView } from '../../present/receipt.ts';
import { parseJson, readBytes } from '../body.ts';
import { problemBody, problemOf, problemView } from '../problems.ts';
import { type Route, route } from './route.ts';

export const postRequest = z.strictObject({
  ref: refField.unwrap().describe('The post’s address. It goes into each entry.'),
  text: z
    .string()
    .describe(`Its source, up to ${POST_LIMITS.bytes / 1024} KB with up to ${POST_LIMITS.commands} commands.`),
  id: z
    .union([z.int(), z.string().max(200)])
    .optional()
    .describe('The forum’s own number for it, which then identifies it in place of `ref`.'),
  as: z
    .union([z.int().min(1), z.string().max(320)])
    .optional()
    .describe('For a bot: its author’s seat, by number or name.'),
  editedAt: z.iso
    .datetime({ offset: true, error: 'must be a time with its zone, such as 2030-05-05T12:00:00Z' })
    .optional()
    .describe('When it was written or last edited.'),
});

const line = z.int().describe('Where the command stands in the text, from 1.');

export const postAnswer = z.object({
  results: z
    .array(
      z.union([
        z.object({ line, receipt: receiptView, repeated: z.boolean().describe('It had run before this request.') }),
        z.object({ line, problem: problemView }),
      ]),
    )
    .describe('One for each command that was tried, in order. A refusal stops the rest.'),
  reply: snippetsView.describe('One snippet for the whole post. Empty if it has no command.'),
});

/** JSON may write a byte as six. */
const BODY_BYTES = 6 * POST_LIMITS.bytes + 8192;

/** Bots send a field as null or empty to mean none. */
function tidied(body: unknown): unknown {
  if (!isObject(body)) return body;
  const given = Object.entries(body).filter(([field, value]) => field === 'text' || !isBlank(value));
  const trimmed = (field: string, value: unknown): unknown =>
    field !== 'text' && typeof value === 'string' ? value.trim() : value;
  return Object.fromEntries(given.map(([field, value]) => [field, trimmed(field, value)]));
}

export const postRoutes: Route[] = [
  route({
    id: 'sendPost',
    method: 'post',
    path: '/v1/games/{game}/posts',
    summary: 'Run the commands in the text of a forum post.',
    description: 'Each runs once, however often the post is sent or edited. A fault in the text sends nothing.',
    access: 'seat',
    body: postRequest,
    status: 201,
    otherStatus: [200, 'Nothing was appended.'],
    answer: postAnswer,
    errors: [409],
    async handle({ services, ledger, game, credential, request, otherwise }) {
      const { id, ...post } = validate(postRequest, tidied(parseJson(await readBytes(request, BODY_BYTES))));
      const results = await sendPost(ledger, game, credential, { ...post, id: id?.toString() });
      if (!results.some((result) => 'receipt' in result && !result.repeated)) otherwise();
      return {
        results: results.map((result) =>
          'receipt' in result
            ? { line: result.line, receipt: result.receipt, repeated: result.repeated }
            : { line: result.line, problem: problemBody(problemOf(result.refusal, services.log)) },
        ),
        reply: replyTo(results),
      };
    },
  }),
];

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { type JsonSchema, jsonSchemaOf } from '../../../core/game/json-schema.ts';
import { rulesOf } from '../../../core/game/rules.ts';
import type { GameState } from '../../../core/game/state.ts';
import { addRequest, changeRequest, emptyRequest, resendRequest, rotateRequest } from '../../../webhooks/requests.ts';
import type { WebhookView } from '../../../webhooks/views.ts';
import type { ProblemDetails } from '../../problems.ts';
import { buildForm, plainSource } from '../form/build.ts';
import { byName, complaintsOf, Refused } from '../form/complaints.tsx';
import type { ControlOf } from '../form/control.ts';
import type { Draft } from '../form/draft.ts';
import { Fields } from '../form/fields.tsx';
import { FormFeedback } from '../form/inputs.tsx';
import { keyIn } from '../form/post.ts';
import { actionsOf } from '../play/titles.ts';

const REQUESTS = {
  add: addRequest,
  change: changeRequest,
  ping: emptyRequest,
  resume: emptyRequest,
  resend: resendRequest,
  rotate: rotateRequest,
  delete: emptyRequest,
};

export type Action = keyof typeof REQUESTS;

/** A form that was sent, and why it came back. */
export interface Returned {
  readonly action: Action;
  readonly draft: Draft;
  readonly problem: ProblemDetails;
}

/** Those that only the server makes too, such as a foe's fall. */
export function kindsOf(state: GameState): ReturnType<typeof actionsOf> {
  const rules = rulesOf(state);
  return actionsOf({ ...rules, commands: rules.recorded });
}

function changeForm(schema: JsonSchema, draft: Draft, webhook?: WebhookView): ControlOf<'group'> {
  const url = { ...schema.properties?.url, description: 'Leave it empty to keep the present one.' };
  return buildForm(
    { ...schema, properties: { ...schema.properties, url }, required: ['acceptRedirects'] },
    { ...plainSource(draft), fallbacks: { acceptRedirects: webhook?.acceptRedirects ?? false } },
  );
}

/** The URL decides the format, and the types are offered as the game's own list. */
function addForm(schema: JsonSchema, draft: Draft, state: GameState): ControlOf<'group'> {
  const { url, types, acceptRedirects } = schema.properties as Record<keyof typeof addRequest.shape, JsonSchema>;
  const kinds = kindsOf(state);
  const items = { type: 'string', enum: kinds.map(({ id }) => id) };
  const properties = {
    url: { ...url, description: 'The URL of a Discord webhook, or of a receiver of your own.' },
    acceptRedirects: { ...acceptRedirects, default: false },
    types: { ...types, items, description: 'With none ticked, every entry is sent.' },
  };
  return buildForm(
    { ...schema, properties },
    { ...plainSource(draft), named: ({ key }) => (key === 'types' ? kinds : undefined) },
  );
}

export function formOf(action: Action, state: GameState, draft: Draft, webhook?: WebhookView): ControlOf<'group'> {
  const schema = jsonSchemaOf(REQUESTS[action]);
  if (action === 'add') return addForm(schema, draft, state);
  return action === 'change' ? changeForm(schema, draft, webhook) : buildForm(schema, plainSource(draft));
}

interface Props {
  readonly action: Action;
  readonly path: string;
  readonly state: GameState;
  readonly webhook?: WebhookView;
  readonly returned?: Returned;
  /** The button. */
  readonly children: Child;
}

export function ActionForm({ action, path, state, webhook, returned, children }: Props): JSX.Element {
  const { draft = new Map(), problem } = returned?.action === action ? returned : {};
  const form = formOf(action, state, draft, webhook);
  const complaints = complaintsOf(form, problem?.extra);
  const types = form.parts.filter(({ key }) => key === 'types');
  return (
    <form method="post" action={path} autocomplete="off">
      <Refused problem={problem} complaints={complaints} />
      <input type="hidden" name="_key" value={keyIn(draft)} />
      <FormFeedback.Provider value={{ complaints: byName(complaints) }}>
        <Fields controls={form.parts.filter((part) => !types.includes(part))} />
        {types.map((part) => (
          <details class="more" open={!part.blank}>
            <summary>Only some kinds of entry</summary>
            <Fields controls={[part]} />
          </details>
        ))}
      </FormFeedback.Provider>
      {children}
    </form>
  );
}

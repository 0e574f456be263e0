import { Hono } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { activeSeats } from '../../../core/rules/table.ts';
import { requireGm } from '../../../ledger/access.ts';
import { nameOfSeat } from '../../../narrate/markup.ts';
import type { ShownVisit } from '../../../present/state.ts';
import type { Services } from '../../services.ts';
import { ClosedNotice } from '../closed.tsx';
import { labelOf } from '../form/labels.ts';
import { Layout, pageResponse } from '../layout.tsx';
import { formPath, gamePath } from '../paths.ts';
import { visitOf } from '../session.ts';
import { HouseRules } from '../table/house-rules.tsx';

const Part = ({
  title,
  link,
  children,
}: {
  title: string;
  link: [string, string] | false;
  children: Child;
}): JSX.Element => (
  <section>
    <div class="heading">
      <h2>{title}</h2>
      {link && (
        <a class="button small quiet" href={link[1]}>
          {link[0]}
        </a>
      )}
    </div>
    {children}
  </section>
);

const Line = ({ name, detail, links }: { name: string; detail: string; links: [string, string][] }): JSX.Element => (
  <li>
    <span>
      <bdi class="name">{name}</bdi> <bdi class="hint">{detail}</bdi>
    </span>
    {links.map(([label, href]) => (
      <a href={href} aria-label={`${label} ${name}`}>
        {label}
      </a>
    ))}
  </li>
);

function RunPage({ visit }: { visit: ShownVisit }): JSX.Element {
  const { id, state } = visit.game;
  const open = !state.closed;
  const seatLinks = (seat: number): [string, string][] => [
    ['Reset', seat === visit.viewer.seat ? gamePath(id, 'reset') : formPath(id, 'reset-seat', { seat })],
    ['Remove', formPath(id, 'remove-seat', { seat })],
  ];
  const [change, visibility] =
    state.visibility === 'private' ? ['Make unlisted', 'unlisted'] : ['Make private', 'private'];
  const gameLinks: [string, string][] = [
    ['Rename', formPath(id, 'set-game')],
    [change, formPath(id, 'set-game', { visibility })],
  ];
  const casterLinks = (caster: string): [string, string][] => [
    ['Edit', formPath(id, 'adjust', { caster })],
    ['Rename', formPath(id, 'rename-caster', { caster })],
    ['Hand over', formPath(id, 'assign-caster', { caster })],
    ['Retire', formPath(id, 'retire-caster', { caster })],
  ];
  return (
    <Layout title="Run the game" visit={visit} tab="run">
      <h1>Run the game</h1>
      <ClosedNotice visit={visit} />
      <div class="split even">
        <div>
          <Part title="Seats" link={['Invite someone', formPath(id, 'add-seat')]}>
            <ul class="card lines">
              {activeSeats(state).map(({ seat, name, role }) => (
                <Line name={name} detail={labelOf(role)} links={seatLinks(seat)} />
              ))}
            </ul>
          </Part>
          <Part title="Casters" link={open && ['Add a caster', formPath(id, 'add-caster')]}>
            <ul class="card lines long">
              {state.casters.map((caster) => (
                <Line
                  name={caster.name}
                  detail={nameOfSeat(state, caster.seat)}
                  links={open ? casterLinks(caster.id) : []}
                />
              ))}
              {state.casters.length === 0 && <li class="muted">There are none yet.</li>}
            </ul>
          </Part>
        </div>
        <div>
          <Part title="The game" link={open && ['Close the game', formPath(id, 'close-game')]}>
            <ul class="card lines">
              <Line name={state.name} detail={labelOf(state.visibility)} links={open ? gameLinks : []} />
            </ul>
          </Part>
          <Part title="House rules" link={open && ['Change house rules', formPath(id, 'set-house-rules')]}>
            <div class="card">
              <HouseRules state={state} />
            </div>
          </Part>
          <Part title="Webhooks" link={['Manage webhooks', gamePath(id, 'webhooks')]}>
            <p class="card">Send each new entry to a Discord channel, or to a bot of your own.</p>
          </Part>
          <Part title="The record" link={['Export', gamePath(id, 'export')]}>
            <p class="card">
              To {open && 'amend, void, '}reveal or redact an entry, open its ••• menu in the{' '}
              <a href={gamePath(id, 'timeline')}>timeline</a>.
            </p>
          </Part>
        </div>
      </div>
    </Layout>
  );
}

export function runPages(services: Services): Hono {
  return new Hono().get('/g/:game/run', async (c) => {
    const visit = await visitOf(services.ledger, c);
    requireGm(visit);
    return pageResponse(services, <RunPage visit={visit} />);
  });
}

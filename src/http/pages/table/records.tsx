import type { JSX } from 'hono/jsx/jsx-runtime';
import { concernOf } from '../../../core/game/rewind.ts';
import { rulesOf } from '../../../core/game/rules.ts';
import { resultOf } from '../../../core/game/secret.ts';
import { diceOf } from '../../../core/proof/entry.ts';
import { isolate } from '../../../core/rules/sentence.ts';
import { nameOfSeat } from '../../../narrate/markup.ts';
import { storyOf } from '../../../narrate/story.ts';
import { isOffered } from '../../../present/offered.ts';
import type { RecordView } from '../../../present/record.ts';
import type { ShownVisit } from '../../../present/state.ts';
import { formPath, gamePath, withQuery } from '../paths.ts';
import { Dice, plainRollsIn, SealedDie } from '../roll/dice.tsx';
import { Time } from '../time.tsx';
import { Words } from '../words.tsx';

interface Props {
  readonly visit: ShownVisit;
  readonly record: RecordView;
}

type Link = readonly [label: string, href: string];

/** The pinned link, on whatever address the reader came by: their cookie is for that one. */
export const pathOf = ({ link }: RecordView): string => link.slice(link.lastIndexOf('/g/'));

function actionsOn({ visit: { game, viewer }, record }: Props): Link[] {
  const { entry, note, secret, voidedBy, revealedBy, redactedBy, disputedBy, ruling } = record;
  const gm = viewer.role === 'gm';
  const sealed = gm && secret !== undefined && !revealedBy && !redactedBy;
  const offered: [allowed: unknown, label: string, type: string][] = [
    [viewer.seat, 'Dispute', 'dispute'],
    [gm && disputedBy && !ruling, 'Make a ruling', 'rule'],
    [sealed, 'Reveal', 'reveal'],
    [gm && entry.seq > 0 && concernOf(rulesOf(game.state), entry) === 'play' && !voidedBy, 'Void', 'void'],
    [sealed ? secret.command.note : note && (gm || viewer.seat === entry.seat), 'Redact the note', 'redact'],
  ];
  return [
    ['Check this entry', pathOf(record)],
    ['The table after it', withQuery(gamePath(game.id), { at: entry.seq })],
    ...offered.flatMap(([allowed, label, type]): Link[] =>
      allowed && isOffered(game.state, type) ? [[label, formPath(game.id, type, { entry: entry.seq })]] : [],
    ),
  ];
}

function Standing({ visit: { game }, record }: Props): JSX.Element | null {
  const { voidedBy, disputedBy, ruling, revealedBy, redactedBy } = record;
  const marks: [seq: number | undefined, words: string, tone: string][] = [
    [voidedBy, 'Voided in', 'bad'],
    [ruling ? undefined : disputedBy?.at(-1), 'Disputed in', 'warn'],
    [ruling?.verdict === 'voided' ? undefined : ruling?.seq, `Ruling: ${ruling?.verdict},`, 'good'],
    [revealedBy, 'Revealed in', ''],
    [redactedBy, 'Note redacted in', ''],
  ];
  const badges = marks.flatMap(([seq, words, tone]) =>
    seq === undefined ? [] : <a class={`badge ${tone}`} href={gamePath(game.id, seq)}>{`${words} #${seq}`}</a>,
  );
  return badges.length > 0 ? <p class="actions">{badges}</p> : null;
}

/** What happened in an entry, with all that this viewer may see of it. */
export function Story({ visit, record }: Props): JSX.Element {
  const { state } = visit.game;
  const { entry, secret, voidedBy, revealedBy } = record;
  const words = <Words sentence={storyOf(rulesOf(state), entry)} state={state} />;
  const note = record.note?.text ?? secret?.command.note;
  const { ref } = entry.command;
  return (
    <>
      <p class="story">{voidedBy ? <del>{words}</del> : words}</p>
      {secret && (
        <p class="secret">
          <span class="badge">{revealedBy ? 'Was secret' : 'Secret'}</span>{' '}
          {secret.command.label && `${isolate(secret.command.label)}: `}
          {secret.text}
        </p>
      )}
      {note && (
        <blockquote class="note" dir="auto">
          {note}
        </blockquote>
      )}
      {typeof ref === 'string' && (
        <p class="post">
          <a href={ref} rel="nofollow noreferrer ugc">
            The forum post
          </a>
        </p>
      )}
    </>
  );
}

/** An entry's dice, and a secret roll's for those who may see them. */
export function Faces({ record: { entry, secret }, most }: { record: RecordView; most: number }): JSX.Element | null {
  const dice = secret?.dice ?? diceOf(entry);
  const rolls = secret ? [resultOf(secret)] : plainRollsIn(entry);
  if (dice.length > 0) return <Dice dice={dice} most={most} rolls={rolls} />;
  return entry.command.type === 'secret-roll' ? <SealedDie /> : null;
}

const DICE_SHOWN = 8;

function Row({ visit, record, plain }: Props & { plain?: boolean }): JSX.Element {
  const { seq, seat, via, at } = record.entry;
  const { state } = visit.game;
  return (
    <li>
      <div class="byline">
        <a class="seq" href={pathOf(record)}>
          #{seq}
        </a>
        <span>
          <bdi>{nameOfSeat(state, seat)}</bdi>
          {via !== undefined && (
            <>
              {' '}
              via <bdi>{nameOfSeat(state, via)}</bdi>
            </>
          )}{' '}
          · <Time at={at} />
        </span>
        {!plain && (
          <details class="menu" name="entry-menu">
            <summary aria-label={`More on #${seq}`}>•••</summary>
            <div class="card">
              {actionsOn({ visit, record }).map(([label, href]) => (
                <a href={href}>{label}</a>
              ))}
            </div>
          </details>
        )}
      </div>
      <Story visit={visit} record={record} />
      <Faces record={record} most={DICE_SHOWN} />
      <Standing visit={visit} record={record} />
    </li>
  );
}

interface ListProps {
  readonly visit: ShownVisit;
  readonly records: readonly RecordView[];
  /** Without each entry's menu. */
  readonly plain?: boolean;
}

export const Records = ({ visit, records, plain }: ListProps): JSX.Element => (
  <ol class="card records">
    {records.map((record) => (
      <Row visit={visit} record={record} plain={plain} />
    ))}
  </ol>
);

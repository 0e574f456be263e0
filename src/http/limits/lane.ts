import { Problem } from '../../ledger/problem.ts';

/** Bounds the bytes that requests hold. A request that would pass the bound waits its turn, which costs no memory. */
export interface Lane {
  hasRoom(caller: string): boolean;
  /** Throws 429 or 503 if too many are waiting, or if its turn does not come in time. */
  enter(caller: string): Promise<Place>;
}

export interface Place {
  /** Says how many bytes it holds from now on. Once it holds none it is over. */
  hold(bytes: number): void;
}

export interface Bounds {
  /** What a request counts for until the size of its answer is known. */
  readonly each: number;
  /** For all callers together. One caller may have half. */
  readonly total: number;
  readonly waitMs: number;
}

const WAITING = { caller: 256, total: 2048 };

const busy = (): Problem => new Problem(503, 'server-busy', 'The server is too busy. Nothing was stored.', 2);

function add(counts: Map<string, number>, caller: string, amount: number): void {
  const count = (counts.get(caller) ?? 0) + amount;
  if (count === 0) counts.delete(caller);
  else counts.set(caller, count);
}

export function createLane({ each, total, waitMs }: Bounds): Lane {
  const held = new Map<string, number>();
  let heldInAll = 0;
  const queue = new Set<{ readonly caller: string; admit(): void }>();
  const waiting = new Map<string, number>();

  const hasRoom = (caller: string): boolean => heldInAll + each <= total && (held.get(caller) ?? 0) + each <= total / 2;

  const take = (caller: string): Place => {
    let mine = 0;
    const resize = (bytes: number): void => {
      add(held, caller, bytes - mine);
      heldInAll += bytes - mine;
      mine = bytes;
    };
    resize(each);
    return {
      hold(bytes) {
        if (mine === 0) return;
        resize(bytes);
        for (const next of queue) if (hasRoom(next.caller)) next.admit();
      },
    };
  };

  const wait = (caller: string): Promise<Place> =>
    new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        queue.delete(turn);
        add(waiting, caller, -1);
      };
      const turn = {
        caller,
        admit(): void {
          leave();
          resolve(take(caller));
        },
      };
      const timer = setTimeout(() => {
        leave();
        reject(busy());
      }, waitMs);
      queue.add(turn);
      add(waiting, caller, 1);
    });

  return {
    hasRoom,
    async enter(caller) {
      if (hasRoom(caller)) return take(caller);
      if ((waiting.get(caller) ?? 0) >= WAITING.caller) {
        throw new Problem(429, 'too-many-requests', 'Too many of your requests are under way at once.', 1);
      }
      if (queue.size >= WAITING.total) throw busy();
      return wait(caller);
    },
  };
}

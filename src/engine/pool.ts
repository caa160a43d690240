/** Settles as the work does, or rejects with the signal's reason. Unlike a race, it leaves no listener on the signal. */
export function abortable<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    Promise.resolve()
      .then(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/** A thread whose calls fail once it has ended. Comlink alone would wait for ever. */
export class Thread<Api> {
  private readonly life = new AbortController();
  /** Aborted once the thread has died or been ended, with the error that its calls get. */
  readonly ended = this.life.signal;
  protected started: Promise<unknown> = Promise.resolve();

  constructor(
    protected readonly api: Api,
    private readonly terminate: () => unknown,
  ) {}

  call<Result>(job: (api: Api) => Promise<Result>): Promise<Result> {
    return abortable(this.ended, () => this.started.then(() => job(this.api)));
  }

  end(reason?: unknown): void {
    this.terminate();
    this.life.abort(reason);
  }
}

type Member<Api> = Pick<Thread<Api>, "call" | "end" | "ended">;

/** A thread has this many jobs under way, so that it has other work while one waits for the disk. */
const DEPTH = 3;

/** Shares jobs among threads that offer the same functions. Until a thread is started, they run on `local`. */
export class Pool<Api> {
  private members: { thread: Member<Api>; busy: number }[] = [];
  private bytes = 0;

  constructor(
    readonly local: Api,
    private start?: () => Member<Api>,
    /** How many threads this many bytes of work repay. */
    private readonly threadsFor: (bytes: number) => number = () => 0,
    /** This thread counts as one of them, and takes the jobs that the others have no room for. */
    private readonly joinsIn = false,
  ) {}

  /** How many jobs to have under way. */
  get width(): number {
    return Math.max(1, this.members.length + Number(this.joinsIn)) * DEPTH;
  }

  /** Announces more work. One thread would be no faster than this one, so it starts either none or several. */
  expect(bytes: number): this {
    this.bytes += bytes;
    const count = this.threadsFor(this.bytes);
    return count > 1 ? this.grow(count - Number(this.joinsIn)) : this;
  }

  /** Starts threads until there are this many, and replaces those that have died. */
  grow(count: number): this {
    this.members = this.members.filter(({ thread }) => !thread.ended.aborted);
    while (this.start && this.members.length < count) this.members.push({ thread: this.start(), busy: 0 });
    return this;
  }

  async run<Result>(job: (api: Api) => Promise<Result>): Promise<Result> {
    if (this.members.length === 0) return job(this.local);
    const member = this.members.reduce((least, other) => (other.busy < least.busy ? other : least));
    if (this.joinsIn && member.busy >= DEPTH) return job(this.local);
    member.busy++;
    return member.thread.call(job).finally(() => member.busy--);
  }

  /** Runs a job for each item, and uses the results in the items' order. */
  async each<Item, Result>(
    items: Item[],
    job: (api: Api, item: Item) => Promise<Result>,
    use: (result: Result, item: Item) => unknown,
  ): Promise<void> {
    const results = new InOrder();
    for (const item of items) {
      const done = this.run((api) => job(api, item));
      await results.add(done, (result) => use(result, item), this.width);
    }
    await results.drain();
  }

  stop(): void {
    this.start = undefined;
    for (const { thread } of this.members) thread.end();
  }
}

/** Uses results in the order that their work was started. `add` waits while `width` of them are under way. */
export class InOrder {
  private readonly pending: Promise<unknown>[] = [];
  private last: Promise<unknown> = Promise.resolve();

  async add<Result>(work: Promise<Result>, use: (result: Result) => unknown, width: number): Promise<void> {
    this.last = this.last.then(() => work).then(use);
    // A failure is thrown later, from the `add` or `drain` that waits for it.
    work.catch(() => {});
    this.last.catch(() => {});
    if (this.pending.push(this.last) >= width) await this.pending.shift();
  }

  async drain(): Promise<void> {
    this.pending.length = 0;
    await this.last;
  }
}

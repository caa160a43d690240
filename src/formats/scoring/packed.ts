import type { Input } from "../containers/documents.ts";
import type { ReadEvent, ScaleOptions } from "../events.ts";
import { scoreFilesIn } from "../glance.ts";
import type { Mapping } from "../mapping/mapping.ts";
import { Joiner, targetOf } from "./joiner.ts";
import { rescored } from "./rescored.ts";
import { Scores } from "./scores.ts";

/** The files of scores inside archives. Each is joined to the conversations beside it. */
export class PackedScores {
  private readonly archives = new Map<string, Joiner>();

  constructor(
    private readonly mappings: Mapping[],
    private readonly options: ScaleOptions,
    private readonly readAlone: (archive: Input) => AsyncIterable<ReadEvent>,
  ) {}

  /** Reads an archive's scores ahead of its conversations, and names their files. */
  async take(given: Input): Promise<Set<string>> {
    const archive = { ...given, open: given.reopen ?? given.open };
    const { names, others } = await scoreFilesIn(archive, this.mappings);
    if (others.length === 0 || names.size === 0) return new Set();
    const files = await Scores.readEach(archive, names, this.options.scaleOf);
    const joiner = new Joiner(
      files.map((scores) => ({ scores })),
      others,
    );
    await joiner.survey(this.readAlone(archive));
    this.archives.set(archive.name, joiner);
    return names;
  }

  async *join(events: AsyncIterable<ReadEvent>): AsyncGenerator<ReadEvent> {
    for await (const event of events) yield this.archives.size > 0 ? this.joined(event) : event;
    for (const joiner of this.archives.values()) yield* joiner.report();
  }

  private joined(event: ReadEvent): ReadEvent {
    if (event.kind !== "conversation") return event;
    const [, joiner] = [...this.archives].find(([name]) => event.files[0]?.startsWith(`${name}/`)) ?? [];
    return (joiner?.joinsOf(targetOf(event)) ?? []).filter(({ isHeld }) => !isHeld).reduce(rescored, event);
  }
}

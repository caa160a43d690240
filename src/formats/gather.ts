import { causeOf, type PieceRecord, type RecordEvent, readRecord } from "./events.ts";
import { fieldsOf } from "./fields.ts";
import type { Format, Gathering, Piece } from "./format.ts";

/** Characters of pieces held at once. Past this, what is held is assembled as it is. */
const MAX_HELD = 400_000_000;
/** Characters of finished conversations that wait behind a held piece, to keep the input's order. */
const MAX_WAITING = 30_000_000;

type Placed = [position: number, event: RecordEvent];

/** Holds pieces until their conversations are whole. Each comes out in the place of its first piece. */
export class Gatherer {
  private readonly held = new Map<Format, { positions: Map<Piece, number>; size: number }>();
  private waiting: Placed[] = [];
  private waitingSize = 0;
  private position = 0;

  constructor(private readonly onUsed?: (pieces: Piece[]) => void) {}

  add(event: RecordEvent): RecordEvent[] {
    this.position++;
    if (event.kind === "piece") return this.hold(event);
    if (this.held.size === 0) return [event];
    this.waiting.push([this.position, event]);
    if (event.kind === "draft") this.waitingSize += event.source.length;
    return this.waitingSize > MAX_WAITING ? this.release() : [];
  }

  /** At the end of a file, and of the import. */
  end(scope: Gathering["scope"]): RecordEvent[] {
    for (const format of this.held.keys()) {
      if (scope === "import" || format.gather?.scope === scope) this.assemble(format);
    }
    return this.held.size === 0 ? this.release() : [];
  }

  private hold({ format, piece, size }: PieceRecord): RecordEvent[] {
    const own = this.held.get(format) ?? { positions: new Map(), size: 0 };
    this.held.set(format, own);
    own.positions.set(piece, this.position);
    own.size += size;
    if (own.size <= MAX_HELD) return [];
    this.assemble(format);
    const cause = `over ${MAX_HELD / 1e6} MB of ${format.name} was waiting to be joined, so a conversation that runs across this line counts as two; import fewer files at once`;
    return [...this.release(), { kind: "warning", file: piece.file, line: piece.line, cause }];
  }

  private assemble(format: Format): void {
    const positions = this.held.get(format)?.positions ?? new Map<Piece, number>();
    this.held.delete(format);
    const place = (piece: Piece, event: RecordEvent): number => this.waiting.push([positions.get(piece) ?? 0, event]);
    const report = (kind: "skipped" | "warning", piece: Piece, cause: string): number =>
      place(piece, { kind, file: piece.file, line: piece.line, cause });
    const all = [...positions.keys()];
    try {
      for (const { record, pieces } of format.gather?.assemble(all, report) ?? []) {
        const [first] = pieces;
        if (!first) continue;
        this.onUsed?.(pieces);
        const files = [...new Set(pieces.map(({ file }) => file))];
        const where = { file: first.file, line: first.line, source: JSON.stringify(record), files };
        for (const event of readRecord(format, fieldsOf(record), where)) place(first, event);
      }
    } catch (error) {
      for (const piece of all) report("skipped", piece, causeOf(error));
    }
  }

  private release(): RecordEvent[] {
    const { waiting } = this;
    this.waiting = [];
    this.waitingSize = 0;
    return waiting.sort(([a], [b]) => a - b).map(([, event]) => event);
  }
}

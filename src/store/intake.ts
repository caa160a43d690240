import { sum } from "d3-array";
import type { Input } from "../formats/containers/documents.ts";
import { joinFingerprints } from "../formats/copies.ts";
import type { ReadEvent } from "../formats/events.ts";
import { joinsOtherFiles } from "../formats/glance.ts";
import type { Mapping } from "../formats/mapping/mapping.ts";
import { MIN_RANGED_BYTES, RANGE_BYTES, readInRanges } from "../formats/parallel/ranges.ts";
import { UnreadableFile } from "../formats/problem.ts";
import { readFiles } from "../formats/read.ts";
import type { Instruction } from "../transcript/conversation.ts";
import type { Label } from "../transcript/label.ts";
import type { StoredRange } from "./block-work.ts";
import type { BlockWriter } from "./block-writer.ts";
import type { Crew } from "./crew.ts";
import { inputOf } from "./files.ts";
import type { ImportReports } from "./import-reports.ts";
import type { FileReport, ImportFile, ImportRequest, Progress } from "./model.ts";

interface Setup {
  request: ImportRequest;
  reports: ImportReports;
  writer: BlockWriter;
  mappings: Mapping[];
  crew: Crew;
  onProgress(progress: Progress): void;
}

/** Reads the files of one import into blocks. */
export class Intake {
  readonly instructions: Instruction[] = [];
  readonly labels: Label[] = [];
  conversations = 0;
  synthetic = 0;
  readonly bytes: number;
  private bytesBefore = 0;

  constructor(private readonly setup: Setup) {
    this.bytes = sum(setup.request.files, ({ blob }) => blob.size);
  }

  async run(): Promise<void> {
    for await (const event of readFiles(this.inputs(), this.setup.mappings)) await this.take(event);
    await this.setup.writer.flush();
  }

  private async *inputs(): AsyncGenerator<Input> {
    const { request, reports } = this.setup;
    for (const { name, blob } of request.files) {
      const report = await reports.open({ name, blob });
      const file = { name: report.name, blob };
      // A file that is here already is left out, unless a new one may need it, as answers need their questions.
      const wanted = report.copyOf
        ? report.copyOf.dataset !== request.id && (await joinsOtherFiles(inputOf(file)))
        : !(await this.takeRanges(file, report));
      if (wanted) yield inputOf(file, (bytes) => this.progress(bytes));
      this.bytesBefore += blob.size;
    }
  }

  private async take(event: ReadEvent): Promise<void> {
    const { reports, writer } = this.setup;
    if (event.kind === "instruction") this.instructions.push(event.instruction);
    if (event.kind === "conversation") {
      const { conversation, source, files } = event;
      if (files.every((file) => reports.of(file).copyOf)) return;
      const [file = ""] = files;
      for (const label of conversation.labels) this.labels.push(label);
      await writer.add({ ...source, file, conversation });
      this.conversations++;
      if (conversation.synthetic) this.synthetic++;
    }
    reports.note(event);
  }

  /** Has the workers store a large JSONL file, a block to a range. False where it must be read from its start. */
  private async takeRanges({ name, blob }: ImportFile, report: FileReport): Promise<boolean> {
    if (blob.size < MIN_RANGED_BYTES) return false;
    const { writer, crew, mappings, reports } = this.setup;
    const first = await writer.reserve(Math.ceil(blob.size / RANGE_BYTES));
    const stored: StoredRange[] = [];
    const before = this.conversations;
    const isRead = await readInRanges<StoredRange>({
      file: name,
      size: blob.size,
      width: () => crew(this.bytes).width,
      work: (range, claim) =>
        // The first is stored before any worker has to start.
        crew(range.index === 0 ? 0 : this.bytes).run((work) =>
          work.storeRange({ ...writer.shelf(first + range.index), blob, range, mappings }, claim),
        ),
      use: (notes, { end }) => {
        stored.push(notes);
        this.conversations += notes.conversations;
        this.progress(end);
      },
    }).catch((error) => (error.name === UnreadableFile.NAME ? false : Promise.reject(error)));
    if (!isRead) {
      await writer.discardFrom(first);
      this.conversations = before;
      return false;
    }
    for (const notes of stored) reports.noteRange(report, notes);
    report.fingerprint = await joinFingerprints(stored.map(({ fingerprint }) => fingerprint));
    this.synthetic += sum(stored, ({ synthetic }) => synthetic);
    return true;
  }

  private progress(bytes: number): void {
    this.setup.onProgress({ done: (this.bytesBefore + bytes) / (this.bytes || 1), conversations: this.conversations });
  }
}

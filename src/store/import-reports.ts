import { group } from "d3-array";
import type { ReadCounts } from "../engine/range.ts";
import { fingerprintOf } from "../formats/copies.ts";
import { INSTRUCTIONS_NAME } from "../formats/instructions.ts";
import { type Problem, UnreadableFile } from "../formats/problem.ts";
import { isOftenAlike } from "../formats/side-files.ts";
import type { Database } from "./database.ts";
import { chunksOf } from "./files.ts";
import { type FileReport, type ImportFile, type ImportRequest, reportOf } from "./model.ts";
import { unused } from "./names.ts";

/** A file that a later one may be a copy of. One of this import has its bytes, and is hashed only if need be. */
type Known = Pick<FileReport, "name" | "size" | "merged"> & { dataset: string; content: string | Blob };

/** What became of each file of one import. */
export class ImportReports {
  readonly files: FileReport[] = [];
  private readonly byName = new Map<string, FileReport>();
  /** Runs with no condition are grouped by file, so two files must not share a name. */
  private readonly names: Set<string>;
  private readonly bySize: Map<number, Known[]>;
  private readonly places = new Map<FileReport, number>();
  /** Whether a file has the name and the size of one that is stored, and so is likely to be left out. */
  readonly expectsCopies: boolean;
  private readonly fingerprints = new Map<Blob, string>();

  private constructor(
    private readonly request: ImportRequest,
    known: Known[],
  ) {
    // A file whose runs were merged into another is read again, since that one may have been deleted.
    const whole = known.filter(({ merged }) => !merged);
    this.bySize = group(whole, ({ size }) => size);
    this.names = new Set(known.map(({ name }) => name));
    this.expectsCopies =
      !request.keepCopies &&
      request.files.some(({ name, blob }) => this.bySize.get(blob.size)?.some((one) => one.name === name));
  }

  static async start(db: Database, request: ImportRequest): Promise<ImportReports> {
    // A watched file is read even if it is here already, since only its own dataset can follow it.
    const known = (request.watched ? [] : await db.reports.toArray())
      .filter(({ dataset }) => dataset !== request.replaces)
      .flatMap(({ dataset, files }) =>
        files.flatMap(({ name, size, merged, fingerprint: content }) =>
          content ? { name, size, merged, dataset, content } : [],
        ),
      );
    return new ImportReports(request, known);
  }

  /** Starts a file's report. Its bytes are hashed first only where they are at hand, or another file has its size. */
  async open({ name, blob, bytes }: ImportFile): Promise<FileReport> {
    if (bytes) this.fingerprints.set(blob, await fingerprintOf([bytes]));
    const { size } = blob;
    const report: FileReport = {
      name: unused(name, this.names),
      size,
      fingerprint: "",
      formats: [],
      conversations: 0,
      instructions: 0,
      problems: [],
    };
    const alike = this.bySize.get(size) ?? [];
    const original = this.request.keepCopies || isOftenAlike(name) ? undefined : await this.originalOf(blob, alike);
    if (original) report.copyOf = { dataset: original.dataset, file: original.name };
    else this.bySize.set(size, [...alike, { name: report.name, size, dataset: this.request.id, content: blob }]);
    this.names.add(report.name);
    this.byName.set(report.name, report);
    this.places.set(report, this.files.push(report) - 1);
    return report;
  }

  private async originalOf(blob: Blob, alike: Known[]): Promise<Known | undefined> {
    const own = alike.length > 0 && (await this.fingerprint(blob));
    if (!own) return undefined;
    for (const known of alike) {
      if (known.content instanceof Blob) known.content = await this.fingerprint(known.content);
    }
    return alike.find(({ content }) => content === own);
  }

  /** Empty for a file that cannot be read, which the reader reports. */
  private async fingerprint(blob: Blob): Promise<string> {
    const fingerprint =
      this.fingerprints.get(blob) ??
      (await fingerprintOf(chunksOf(blob)).catch((error: unknown): string => {
        if (error instanceof UnreadableFile) return "";
        throw error;
      }));
    this.fingerprints.set(blob, fingerprint);
    return fingerprint;
  }

  /** The report of a file, or of the archive that holds it. */
  of(file: string): FileReport {
    const report = reportOf(this.byName, file);
    if (!report) throw new Error(`${file} is no part of this import.`);
    return report;
  }

  /** Among the files of the request. */
  placeOf(file: string): number {
    return this.places.get(this.of(file)) ?? 0;
  }

  blobOf(report: FileReport): Blob | undefined {
    return this.request.files[this.placeOf(report.name)]?.blob;
  }

  noteRead(files: string[], { conversations, formatNames, mappings }: ReadCounts): void {
    const own = this.of(files[0] ?? "");
    own.conversations += conversations;
    if (mappings.length > 0) own.mapped ??= files[0];
    for (const file of files) for (const name of formatNames) noteFormat(this.of(file), name);
  }

  noteInstruction(file: string): void {
    this.of(file).instructions++;
    noteFormat(this.of(file), INSTRUCTIONS_NAME);
  }

  noteProblem(problem: Problem): void {
    const report = this.of(problem.file);
    if (!report.copyOf) report.problems.push(problem);
  }

  /** Marks the files that gave something, so that they are noticed when they come again. */
  async finish(): Promise<FileReport[]> {
    for (const [at, report] of this.files.entries()) {
      const blob = this.request.files[at]?.blob;
      if (report.formats.length === 0 || !blob) continue;
      report.fingerprint ||= await this.fingerprint(blob);
      report.copyOf = undefined;
    }
    return this.files;
  }
}

function noteFormat(report: FileReport, format: string): void {
  if (!report.formats.includes(format)) report.formats.push(format);
}

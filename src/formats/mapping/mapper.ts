import { type RecordEvent, readRecord } from "../events.ts";
import { type Fields, isObject } from "../fields.ts";
import type { Format } from "../format.ts";
import { doubtsOfGuess } from "./doubts.ts";
import { guessGrouping } from "./guess.ts";
import { describeMapping, isPartial, layoutOf, neededPaths, pathsOf } from "./layout.ts";
import type { LostRow } from "./lost-rows.ts";
import { mappedFormat } from "./mapped.ts";
import type { Mapping } from "./mapping.ts";
import { stepsTo } from "./paths.ts";
import { settleList } from "./stored.ts";

/** Reads the records of one file by mappings, the user's or guessed ones. */
export class Mapper {
  /** The lines that were skipped so far. */
  readonly lost: LostRow[] = [];
  private readonly warned = new Set<string>();
  private readonly formats = new Map<string, Format>();
  /** The first row's mapping holds for the rest, whatever other fields they have, or a conversation would fall apart. */
  private rows: Mapping | undefined;
  private readonly partial: Mapping | undefined;

  constructor(
    private readonly file: string,
    private readonly mappings: Mapping[],
  ) {
    this.partial = mappings.find((one) => isPartial(one) && one.when === undefined);
  }

  /** The user's mapping for a record. Turnscope's own output is never mapped. */
  givenFor(value: unknown): Mapping | undefined {
    return isObject(value) && !("turnscope" in value) ? this.mappings.find((one) => fits(one, value)) : undefined;
  }

  /** The mapping of the rows above, where this record is another such row. */
  rowMappingFor(record: Fields): Mapping | undefined {
    return this.rows && fits(this.rows, record) ? this.rows : undefined;
  }

  /** Whether the user's partial mapping names a field of this record. */
  amends(record: Fields): boolean {
    return pathsOf(this.partial ?? {}).some(([, path]) => stepsTo(record, path) !== null);
  }

  /** The first record that a guess reads shows what the guess may have missed. */
  readGuessed(guess: Mapping, value: Fields, line: number, text: string): RecordEvent[] {
    const { file, partial } = this;
    if (partial && layoutOf({ ...guess, ...partial }) === layoutOf(guess)) {
      const grouping = layoutOf(guess) === "conversation" ? {} : guessGrouping(value, { ...guess, ...partial });
      return this.read({ ...guess, ...grouping, ...partial }, value, line, text, partial);
    }
    const doubts = this.formats.has(JSON.stringify(guess)) ? [] : doubtsOfGuess(value, guess);
    const warnings = doubts.map((cause): RecordEvent => ({ kind: "warning", file, line, cause, remedy: "mapping" }));
    return [...this.read(guess, value, line, text), ...warnings];
  }

  /** `reported` is the mapping that the import report names. */
  read(mapping: Mapping, value: Fields, line: number, text: string, reported = mapping): RecordEvent[] {
    const { file } = this;
    const written = JSON.stringify(mapping);
    const format = this.formats.get(written) ?? mappedFormat(mapping, describeMapping(reported), this.lost);
    this.formats.set(written, format);
    if (format.gather) {
      this.rows ??= mapping;
      return [{ kind: "piece", format, piece: { value, file, line }, size: text.length }];
    }
    const warnings: RecordEvent[] = [];
    const settled = settleList(value, mapping, (cause) => {
      if (!this.warned.has(cause)) warnings.push({ kind: "warning", file, line, cause });
      this.warned.add(cause);
    });
    const source = `{"mapping":${written},"records":[${text}]${settled ? `,"settled":${JSON.stringify(settled)}` : ""}}`;
    return [...readRecord(format, { mapping, records: [value], settled }, { file, line, source }), ...warnings];
  }
}

function fits(mapping: Mapping, record: Fields): boolean {
  // A message that only calls a tool has no text.
  const needed =
    mapping.records === undefined ? neededPaths(mapping).filter((name) => name !== "text") : ["records" as const];
  const paths = [...(mapping.when ?? []), ...needed.map((name) => mapping[name])];
  return paths.every((path) => path !== undefined && stepsTo(record, path) !== null);
}

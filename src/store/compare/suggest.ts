import { greatest, intersection, min, sort, superset } from "d3-array";
import { reader } from "../../query/fields.ts";
import { groupBy } from "../../query/grouping.ts";
import type { TableRow } from "../../query/table/table-row.ts";
import type { Sides } from "../../stats/compare/result.ts";
import { withoutProvider } from "../../stats/compare/timeline/aliases.ts";
import { CONTROL } from "../../stats/faults/marks.ts";
import { guessFamily } from "../../transcript/family.ts";

/** Two values of one field, and how many instructions both ran. */
export interface Split extends Sides<string> {
  field: string;
  shared: number;
  /** They ran no instruction in common, and are one model under two spellings or a single run each. */
  isPointless: boolean;
}

const NAMED_AS_BASELINE = /(?<![a-z])(control|baseline|base|before|old|full|none)(?![a-z])/i;
const NAMED_AS_CANDIDATE = /(?<![a-z])(candidate|after|new|s?ft|fine-?tuned?)(?![a-z])/i;
/** Only the first values are tried as the baseline, since each is tried against every other. */
const MOST_TRIED = 12;

/** The likeliest baselines first: by name, then by when they ran, then as they came in. */
function valuesInOrder(rows: TableRow[], field: string): [string, TableRow[]][] {
  const groups = [...groupBy(rows, reader(field))];
  const starts = new Map(groups.map(([value, own]) => [value, min(own, (row) => row.signals.startedAt)]));
  const areDated = [...starts.values()].filter((start) => start !== undefined).length > 1;
  // A dataset is known here only by its random id.
  const nameOf = ([value, [row]]: [string, TableRow[]]): string =>
    field === "dataset" ? `${row?.file.split("/").at(-1)} ${row?.model}` : value;
  return sort(
    groups,
    (one) => Number(NAMED_AS_CANDIDATE.test(nameOf(one))) - Number(NAMED_AS_BASELINE.test(nameOf(one))),
    ([value]) => (areDated ? (starts.get(value) ?? Number.MAX_VALUE) : 0),
  );
}

/** The two values of a field that ran most of the same instructions. Null where it has only one. */
export function splitBy(rows: TableRow[], field: string): Split | null {
  const values = valuesInOrder(rows, field).map(([value, own]) => ({
    value,
    runs: own.length,
    ran: new Set(own.map((row) => row.instruction)),
  }));
  const splits = values.slice(0, MOST_TRIED).flatMap((baseline, at) =>
    values.slice(at + 1).map((candidate): Split => {
      const shared = intersection(baseline.ran, candidate.ran).size;
      const isOneModel = field === "model" && withoutProvider(baseline.value) === withoutProvider(candidate.value);
      const areSingle = values.length > 2 && baseline.runs + candidate.runs === 2;
      const isPointless = shared === 0 && (isOneModel || areSingle);
      return { field, baseline: baseline.value, candidate: candidate.value, shared, isPointless };
    }),
  );
  const paired = splits.filter(({ shared }) => shared > 0);
  const named = paired.filter(({ baseline }) => NAMED_AS_BASELINE.test(baseline));
  // Among equals, a sharded run says more beside a single-turn one than its other forms do.
  const merit = ({ shared, candidate, isPointless }: Split): number =>
    isPointless ? -1 : shared + (guessFamily(candidate) === "sharded" ? 0.5 : 0);
  return greatest(named.length > 0 ? named : splits, merit) ?? null;
}

/** Two models or datasets are a fair pair only under the same conditions, and two conditions only with the same models. */
function isFair(rows: TableRow[], { field, baseline, candidate }: Split): boolean {
  const read = reader(field);
  const others = (value: string): Set<string | null> =>
    new Set(
      rows.filter((row) => read(row) === value).map((row) => (field === "condition" ? row.model : row.condition)),
    );
  const [first, second] = [others(baseline), others(candidate)];
  return first.size === second.size && superset(first, second);
}

/** The dataset in view, and the other that ran most of its task ids: the latest, among equals. */
function withCounterpart([first]: TableRow[], everywhere: TableRow[]): TableRow[] {
  const datasets = groupBy(
    everywhere.filter((row) => row.synthetic === first?.synthetic),
    (row) => row.dataset,
  );
  const own = datasets.get(first?.dataset ?? "") ?? [];
  const ran = new Set(own.map((row) => row.instruction));
  const others = [...datasets.values()].filter((rows) => rows !== own).reverse();
  const other = greatest(
    others,
    (rows) => new Set(rows.map((row) => row.instruction).filter((one) => ran.has(one))).size,
  );
  return [...datasets.values()].filter((rows) => rows === own || rows === other).flat();
}

function splitWithin(rows: TableRow[], files: number): Split | null {
  if (files === 2) return splitBy(rows, "dataset") ?? splitBy(rows, "file");
  // With no condition recorded, the field `condition` only repeats the file.
  const fields = ["model", ...(rows.some((row) => row.condition !== null) ? ["condition"] : []), "dataset", "file"];
  const splits = fields.flatMap((field) => splitBy(rows, field) ?? []);
  const control = splits.find(({ field, baseline }) => field === "condition" && baseline === CONTROL);
  const paired = splits.filter(({ shared }) => shared > 0);
  const fair = paired.find((split) => ["model", "condition"].includes(split.field) && isFair(rows, split));
  return control ?? fair ?? paired[0] ?? splits.find(({ isPointless }) => !isPointless) ?? null;
}

/** Two imports of one model each, which differ in it or ran the same several conditions, are one suite run twice. */
function isRerun(rows: TableRow[], across: Split): boolean {
  const setups = new Set(rows.map(({ dataset, model }) => `${dataset} ${model}`));
  const varies = (field: "model" | "condition"): boolean => rows.some((row) => row[field] !== rows[0]?.[field]);
  return setups.size === 2 && (varies("model") || (varies("condition") && isFair(rows, across)));
}

/**
 * The pair that the user most likely came to compare. An import leaves only its own dataset in view, so `everywhere`
 * has the rows of the others too.
 */
export function obviousSplit(inView: TableRow[], everywhere: TableRow[]): Split | null {
  const files = new Set(inView.map((row) => row.file)).size;
  const within = splitWithin(inView, files);
  const both = withCounterpart(inView, everywhere);
  const across = splitBy(both, "dataset");
  if (!across?.shared || within?.baseline === CONTROL || (within?.field === "model" && within.shared > 0 && files > 1))
    return within ?? across;
  return files === 1 || !within?.shared || isRerun(both, across) ? across : within;
}

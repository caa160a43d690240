import type { Change } from "../../transcript/cause.ts";
import type { ExpectedAction } from "../../transcript/expectation.ts";

export interface Difference {
  name: string;
  /** As JSON, or bare where it is text. Null where the argument is absent. */
  expected: string | null;
  got: string | null;
}

/** One line of expected against actual changes. */
export interface AlignedCall {
  status: "same" | "different" | "missing" | "unexpected";
  expected: ExpectedAction | null;
  actual: Change | null;
  differences: Difference[];
}

function differencesOf(expected: ExpectedAction, actual: Change): Difference[] {
  if (expected.arguments === undefined || expected.arguments === actual.arguments) return [];
  const [wanted, got] = [expected.arguments, actual.arguments].map((text): Record<string, unknown> => {
    try {
      return { ...JSON.parse(text) };
    } catch {
      return { arguments: text };
    }
  }) as [Record<string, unknown>, Record<string, unknown>];
  const shown = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value) ?? null));
  return (expected.compared ?? Object.keys(wanted))
    .map((name) => ({ name, expected: shown(wanted[name]), got: shown(got[name]) }))
    .filter((one) => one.expected !== one.got);
}

/** The changes in the order they were made, then those that never were. */
export function align(expected: ExpectedAction[], changes: Change[]): AlignedCall[] {
  const open = new Set(expected);
  const lines = changes.map(
    (actual): AlignedCall => ({ status: "unexpected", expected: null, actual, differences: [] }),
  );
  for (const isExact of [true, false]) {
    for (const line of lines) {
      for (const one of open) {
        if (line.expected || !line.actual || one.name !== line.actual.name) continue;
        const differences = differencesOf(one, line.actual);
        if (isExact && differences.length > 0) continue;
        Object.assign(line, { status: isExact ? "same" : "different", expected: one, differences });
        open.delete(one);
      }
    }
  }
  return [
    ...lines,
    ...[...open].map((one): AlignedCall => ({ status: "missing", expected: one, actual: null, differences: [] })),
  ];
}

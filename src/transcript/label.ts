import type { Finding } from "./finding.ts";

/** What a reviewer can say. Null, false and empty text are kept too: they record that something was taken back. */
export type Remark =
  /**
   * `mode` is the id of any kind of finding. `present` confirms a finding or adds one; false rejects it; null is
   * unreviewed again. With no `step` it holds for the whole turn.
   */
  | { kind: "mode"; turn: number; step?: number; mode: string; present: boolean | null }
  /** `quote` is a passage of that turn, or empty. With both empty the note is deleted. */
  | { kind: "note"; turn: number; id: string; text: string; quote: string }
  /** Why the run failed: a fault, with its kind as `mode` and its reason as `text`. A null `mode` takes it back. */
  | {
      kind: "cause";
      mode: string | null;
      tool: string | null;
      detail: string | null;
      turn: number;
      step: number;
      text: string;
    }
  | { kind: "verdict"; passed: boolean | null }
  | { kind: "tag"; tag: string; present: boolean };

/** One reviewer's word on one thing in one conversation. It hangs on the conversation's key, never on a finding. */
export type Label = Remark & {
  key: string;
  reviewer: string;
  /** A random number that tells reviewers of one name apart, and outlasts a change of name. */
  by?: number;
  /** Where it began as a label with no `by`: a hash of that label's name and time. */
  origin?: number;
  /** Milliseconds since 1970. */
  at: number;
  /** Its text was altered for sharing. */
  redacted?: boolean;
};

export type LabelOf<Kind extends Label["kind"]> = Extract<Label, { kind: Kind }>;

function subjectOf(remark: Remark): unknown[] {
  if (remark.kind === "mode") return [remark.turn, remark.mode, ...(remark.step ? [remark.step] : [])];
  return remark.kind === "note" ? [remark.id] : remark.kind === "tag" ? [remark.tag] : [];
}

/** Labels with one slot are versions of each other. A merge sees to it that two reviewers never share a name. */
export function slotOf(label: Remark & Pick<Label, "key" | "reviewer">): string {
  return JSON.stringify([label.key, label.reviewer, label.kind, ...subjectOf(label)]);
}

/** A total order, so that every copy settles on the same version: the later, then the unredacted, then by content. */
export function supersedes(a: Label, b: Label | undefined): boolean {
  if (!b || a.at !== b.at) return !b || a.at > b.at;
  if (Boolean(a.redacted) !== Boolean(b.redacted)) return !a.redacted;
  const content = (label: Label): string => JSON.stringify(label, Object.keys(label).sort());
  return content(a) > content(b);
}

/** The remark that takes this one back. */
export function cleared(remark: Remark): Remark {
  if (remark.kind === "mode") return { ...remark, present: null };
  if (remark.kind === "cause") return { ...remark, mode: null, tool: null, detail: null, text: "" };
  if (remark.kind === "note") return { ...remark, text: "", quote: "" };
  return remark.kind === "tag" ? { ...remark, present: false } : { ...remark, passed: null };
}

export function stands(label: Remark): boolean {
  if (label.kind === "mode") return label.present !== null;
  if (label.kind === "cause") return label.mode !== null;
  if (label.kind === "note") return label.text !== "" || label.quote !== "";
  return label.kind === "tag" ? label.present : label.passed !== null;
}

/** The labels of one kind that have not been taken back. */
export function standing<Kind extends Label["kind"]>(labels: Label[], kind: Kind): LabelOf<Kind>[] {
  return labels.filter((label): label is LabelOf<Kind> => label.kind === kind && stands(label));
}

export const MARKED_BY = "Marked by ";

/** Annotated output writes labels out as findings too. Those are made anew each time, unlike another tool's. */
export function isFromLabel({ source, reason }: Pick<Finding, "source" | "reason">): boolean {
  return source === "reviewer" && reason.startsWith(MARKED_BY);
}

import { sort } from "d3-array";
import { diffWordsWithSpace } from "diff";
import { Check, X } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { AlignedCall, Difference } from "../../analysis/causes/align.ts";
import type { Opened } from "../../store/workspace.ts";
import type { GraderCheck } from "../../transcript/expectation.ts";
import { Arguments } from "../../views/transcript/Exchange.tsx";
import { type Place, placeName } from "../replay/place.ts";
import { useWorkspace } from "../state/queries.ts";

const STATUSES: Record<AlignedCall["status"], string> = {
  same: "As expected",
  different: "Other arguments",
  missing: "Never made",
  unexpected: "Not expected",
};

export function ExpectedCalls({ opened, visit }: { opened: Opened; visit(place: Place): void }): ReactNode {
  const { row } = opened;
  const { data, isPlaceholderData } = useWorkspace(["aligned", row.ref], (workspace) =>
    workspace.alignedCalls(row.ref),
  );
  if (!data || isPlaceholderData) return null;
  const { lines, isExpected } = data;
  const title = isExpected ? "Expected against actual changes" : "Changes against a passing run's";
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {lines.length === 0 && <p className="muted">No change was expected, and none was made.</p>}
      {sort(lines, ({ status, excuse }) => status === "same" || Boolean(excuse)).map(
        ({ status, expected, actual, differences, excuse }, at) => (
          <div key={at} className={`aligned-call ${status}`}>
            <p className="row wrapping">
              {actual ? (
                <button type="button" className="link" title={placeName(actual, row)} onClick={() => visit(actual)}>
                  <code>{actual.name}</code>
                </button>
              ) : (
                <code>{expected?.name}</code>
              )}
              <span className={status === "same" ? "badge passed" : excuse ? "badge" : "badge failed"}>
                {STATUSES[status]}
              </span>
              {(actual ?? expected)?.byUser && <span className="badge">By the user</span>}
            </p>
            {excuse && <p className="muted small">{excuse}</p>}
            {differences.map((difference) => (
              <Differing key={difference.name} {...difference} />
            ))}
            {(status === "missing" || status === "unexpected") && !excuse && (
              <Arguments written={(actual ?? expected)?.arguments ?? ""} />
            )}
          </div>
        ),
      )}
    </section>
  );
}

const MOST_EDITS = 200;
const LONGEST_SHOWN = 2000;

/** The part of an argument that differs is marked, since it may be one id in a long list. */
function Differing({ name, expected, got }: Difference): ReactNode {
  const [wanted = "", given = ""] = [expected, got].map((text) => text?.slice(0, LONGEST_SHOWN) ?? "");
  const parts = diffWordsWithSpace(wanted, given, { maxEditLength: MOST_EDITS }) ?? [
    { value: wanted, added: false, removed: true },
    { value: given, added: true, removed: false },
  ];
  const side = (own: "removed" | "added", other: "removed" | "added"): ReactNode =>
    parts.map(
      (part, at) =>
        !part[other] && (part[own] ? <mark key={at}>{part.value}</mark> : <Fragment key={at}>{part.value}</Fragment>),
    );
  return (
    <dl className="differing" aria-label={name}>
      <dt>
        <code>{name}</code> expected
      </dt>
      <dd className="expected">{expected === null ? "(not given)" : side("removed", "added")}</dd>
      <dt>
        <code>{name}</code> got
      </dt>
      <dd className="got">{got === null ? "(not given)" : side("added", "removed")}</dd>
    </dl>
  );
}

const CHECK_NAMES: Record<GraderCheck["kind"], string> = {
  state: "Final state",
  action: "Call",
  statement: "Had to say",
  assertion: "Assertion",
};

export function GraderChecks({ checks }: { checks: GraderCheck[] }): ReactNode {
  if (checks.length === 0) return null;
  const failedFirst = checks.toSorted(
    (a, b) => Number(b.counts) - Number(a.counts) || Number(a.passed) - Number(b.passed),
  );
  return (
    <section aria-label="The grader's checks">
      <h3>The grader's checks</h3>
      {failedFirst.map(({ kind, subject, passed, counts, note }, at) => {
        const Icon = passed ? Check : X;
        return (
          <p key={at} className="grader-check">
            <Icon
              size={14}
              role="img"
              aria-hidden={false}
              aria-label={passed ? "Passed" : "Failed"}
              color={passed ? "var(--good)" : "var(--bad)"}
            />
            <span>
              <span className="muted">{CHECK_NAMES[kind]}:</span> {subject}{" "}
              {!counts && <span className="badge">Not scored</span>}
              {note && !passed && <span className="muted small"> {note}</span>}
            </span>
          </p>
        );
      })}
    </section>
  );
}

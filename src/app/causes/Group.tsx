import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import type { CauseGroup } from "../../stats/causes/causes.ts";
import { describeBases, describeWays, gainText } from "../../stats/causes/wording.ts";
import { count, counted, percent } from "../../stats/wording.ts";
import { PickLink } from "../charts/MarkLink.tsx";
import { CheckFromCause } from "../checks/entries.tsx";
import { MakeTests } from "../lab/retest/MakeTests.tsx";
import { useAddress } from "../state/view.ts";
import { CopyBrief } from "./CopyBrief.tsx";
import { Examples } from "./Examples.tsx";

const OPEN_AT_FIRST = 3;

/** By group. It outlasts the screen, so that Back from an example finds the groups as they were left. */
const useOpen = create<Record<string, boolean>>(() => ({}));

export function GroupColumns(): ReactNode {
  return (
    <div className="cause-line columns" aria-hidden="true">
      <span>Cause, the largest first</span>
      <span>Failed runs</span>
      <span className="number">Tasks</span>
      <span className="number">Passing runs that do the same</span>
      <span className="number" title="Were every one of these runs to pass">
        Most that a fix could gain
      </span>
    </div>
  );
}

interface Props {
  group: CauseGroup;
  rank: number;
  /** The size of the largest group. */
  largest: number;
  /** All the passing runs, and all the failed ones. */
  passing: number;
  failing: number;
}

export function Group({ group, rank, largest, passing, failing }: Props): ReactNode {
  const { id, title, failed, unscored, tasks, passed, gain, pick } = group;
  const isOpen = useOpen((open) => open[id] ?? rank < OPEN_AT_FIRST);
  return (
    <li>
      <div className="cause-line">
        <h2>
          <button type="button" aria-expanded={isOpen} onClick={() => useOpen.setState({ [id]: !isOpen })}>
            <ChevronRight size={15} className="muted" />
            {title}
          </button>
        </h2>
        <PickLink pick={pick} className="cause-size">
          <span>
            {[failed > 0 && counted(failed, "run"), unscored > 0 && `${count(unscored)} unscored`]
              .filter(Boolean)
              .join(", ")}
          </span>
          <span className="cause-bar" style={{ width: `${(100 * (failed + unscored)) / largest}%` }} />
        </PickLink>
        <PickLink minor pick={pick} className="number">
          {counted(tasks, "task")}
        </PickLink>
        <span className="number">
          {passed > 0 ? (
            <PickLink pick={{ outcome: ["passed"], departure: [id] }}>
              {count(passed)} of {count(passing)} passing ({percent(passed / passing)})
            </PickLink>
          ) : (
            <span className="muted">{passing > 0 ? `none of ${count(passing)} passing` : "–"}</span>
          )}
        </span>
        <span className="number">
          {gain ? (
            <PickLink minor pick={pick}>
              {gainText(gain)}
            </PickLink>
          ) : (
            "–"
          )}
        </span>
      </div>
      {isOpen && (
        <Details {...group} isDoubtful={passed > 0 && (2 * passed) / passing >= failed / failing}>
          <CopyBrief group={group} totals={{ failed: failing, passed: passing }} />
        </Details>
      )}
    </li>
  );
}

function Details({
  id: group,
  title,
  examples,
  advice,
  ways,
  policy,
  bases,
  pick,
  isDoubtful,
  children,
}: CauseGroup & { isDoubtful: boolean; children: ReactNode }): ReactNode {
  const { listing } = useAddress();
  return (
    <div className="cause-details">
      <Examples runs={examples.map((run) => ({ ...run, about: run.cause.reason }))} pick={pick} />
      <div className="cause-advice">
        {advice && (
          <p>
            <strong>Try:</strong> {advice}
          </p>
        )}
        {ways.length > 1 && (
          <details>
            <summary>How it came about: {describeWays(ways)}</summary>
            {ways
              .filter((way) => way.advice !== advice)
              .map((way) => (
                <p key={way.did}>
                  <strong>{describeWays([way])}.</strong> {way.advice}
                </p>
              ))}
          </details>
        )}
        {policy.length > 0 && (
          <details>
            <summary>What the policy says ({counted(policy.length, "sentence")})</summary>
            {policy.map((sentence) => (
              <p key={sentence}>
                <q>{sentence}</q>
              </p>
            ))}
          </details>
        )}
        <p className="muted small">
          {describeBases(bases)}.
          {isDoubtful && " Passing runs do this about as often, so it may not be why these failed."}
        </p>
        <div className="row wrapping">
          <MakeTests listing={{ ...listing, pick }} name={title} />
          <CheckFromCause id={group} title={title} advice={advice} />
          {children}
        </div>
      </div>
    </div>
  );
}

import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { TRIAL_SIZE } from "../../query/checks/trial.ts";
import { describeAnswer, describeFound, describePrecision, describeRulings } from "../../stats/checks.ts";
import { count, percent } from "../../stats/wording.ts";
import type { Example, Preview } from "../../store/checks/preview.ts";
import type { Address } from "../../store/model.ts";
import type { Check } from "../../transcript/check.ts";
import { QuestionDialog } from "../judge/JudgeDialog.tsx";
import { MakeTests } from "../lab/retest/MakeTests.tsx";
import { useJudging } from "../state/judging.ts";
import { say } from "../state/reviewing.ts";
import { replayPath, useView } from "../state/view.ts";
import { Empty } from "../ui/states.tsx";
import { useCheckHref, useDatasets } from "./paths.ts";
import { RightOrWrong, TurnLine } from "./TurnLine.tsx";

interface Props {
  check: Check;
  preview: Preview;
  /** The preview is of the check as it is now typed. */
  isCurrent: boolean;
  /** A check with its id is stored, and whether that differs from it. */
  isStored: boolean;
  isChanged: boolean;
  showMore(): void;
}

export function Matches({
  check,
  preview: { found, done, failure },
  isCurrent,
  isStored,
  isChanged,
  showMore,
}: Props): ReactNode {
  const { href, listing } = useView();
  const dataset = useDatasets();
  const checkHref = useCheckHref(check.id);
  if (!found) return <Empty title={failure ?? "The matches show once the query is mended"} />;
  const { figures, examples, hasMore, toAsk } = found;
  const rulings = describeRulings(figures.rulings);
  // A replay has the findings of a saved check, and can only search for the query of a draft.
  const phrases =
    isChanged && check.where && isCurrent ? [{ text: `(${check.where})`, negated: false, isExpression: true }] : [];
  const hrefOf = ({ ref, turn, isFound }: Example): string =>
    href(replayPath(ref), {
      filter: { dataset },
      phrases,
      pick: !isChanged && isFound ? { mode: [check.id] } : {},
      options: { turn: String(turn) },
    });
  // It rules on the conversation, so a change of mind also takes back what was said of its other turns.
  const rule = ({ key, turns, ruled }: Example, present: boolean): void => {
    const at = (place: number): boolean | null => (ruled === present || (present && place > 0) ? null : present);
    say(
      key,
      turns.map((turn, place) => ({ kind: "mode", mode: check.id, turn, present: at(place) })),
    );
  };
  return (
    <>
      <header className="card-head">
        <h2 role="status">
          {done < 1
            ? `${count(figures.question?.passing ?? figures.flagged ?? 0)} so far, with ${percent(done)} read`
            : describeFound(figures)}
        </h2>
        {!isChanged && Boolean(figures.flagged) && (
          <span className="row check-links">
            <Link to={checkHref("/conversations")}>List them</Link>
            <Link to={checkHref("/review")}>Review them</Link>
            <Link to={href("/overview", { filter: { dataset }, phrases: [], pick: {} })}>Overview</Link>
            <MakeTests
              listing={{ ...listing, filter: { dataset }, search: "", pick: { kind: [check.id] } }}
              name={check.title}
            />
          </span>
        )}
      </header>
      {rulings ? (
        <p className="about">
          {figures.precision && <strong>Precision {describePrecision(figures.precision)}.</strong>} Of the conversations
          with a ruling, this wording {rulings}.
        </p>
      ) : (
        examples.some(({ isFound }) => isFound) && (
          <p className="muted about">
            {isStored ? "Mark" : "Save it, and mark"} some as right or wrong. That gives its precision, and tests any
            later wording.
          </p>
        )
      )}
      {check.question && done === 1 && toAsk.all.length > 0 && (
        <Ask
          question={check.question}
          {...toAsk}
          isTried={figures.question?.unasked !== figures.question?.passing}
          isReady={isCurrent}
        />
      )}
      <ul className="turn-lines">
        {examples.map((example) => (
          <TurnLine
            key={example.ref}
            of={example.isFound || example.ruled ? example : { ...example, turn: null }}
            to={hrefOf(example)}
            badge={<Badge example={example} />}
          >
            {isStored && (example.isFound || example.answer?.counts) && (
              <RightOrWrong
                value={example.ruled === null ? null : example.ruled === example.isFound}
                onChange={(isRight) => rule(example, isRight === example.isFound)}
              />
            )}
          </TurnLine>
        ))}
      </ul>
      {hasMore && (
        <button type="button" className="button" onClick={showMore}>
          Show more
        </button>
      )}
    </>
  );
}

function Badge({ example: { answer, isFound, ruled } }: { example: Example }): ReactNode {
  return (
    <>
      {!isFound && ruled && <span className="badge failed">Confirmed by a reviewer, and missed</span>}{" "}
      {answer && <strong title={`Answered by ${answer.model}`}>{describeAnswer(answer)}</strong>}
    </>
  );
}

function Ask({
  question,
  trial,
  all,
  isTried,
  isReady,
}: {
  question: string;
  trial: Address[];
  all: Address[];
  isTried: boolean;
  isReady: boolean;
}): ReactNode {
  const [addresses, setAddresses] = useState<Address[] | null>(null);
  const disabled = useJudging(({ run }) => run !== null) || !isReady;
  return (
    <div className="row about">
      {all.length > TRIAL_SIZE && (
        <button
          type="button"
          className={isTried ? "button" : "button primary"}
          disabled={disabled}
          onClick={() => setAddresses(trial)}
        >
          Try on {TRIAL_SIZE}…
        </button>
      )}
      <button type="button" className="button" disabled={disabled} onClick={() => setAddresses(all)}>
        Ask all {count(all.length)}…
      </button>
      <span className="muted">The cost comes first, and no answer is paid for twice.</span>
      {addresses && <QuestionDialog question={question} addresses={addresses} onClose={() => setAddresses(null)} />}
    </div>
  );
}

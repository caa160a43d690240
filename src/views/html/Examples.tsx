import { greatest, least } from "d3-array";
import { Fragment, type ReactNode } from "react";
import { failureKinds, idsOf, kindNamed } from "../../analysis/kinds/registry.ts";
import type { Annotated } from "../../share/annotated.ts";
import type { ExampleLine } from "../../share/outgoing-report.ts";
import { counted } from "../../stats/wording.ts";
import type { Cause } from "../../transcript/cause.ts";
import type { Message } from "../../transcript/conversation.ts";
import type { Finding } from "../../transcript/finding.ts";
import { isFromLabel } from "../../transcript/label.ts";
import { KindName } from "../kinds.tsx";
import { stepOf } from "../transcript/shown-turns.ts";
import { excerpts } from "./excerpt.ts";
import { FileTurn, failuresOf, RunFacts, turnsOf } from "./Run.tsx";

const MOST_TURNS = 4;
const LONGEST_QUOTE = 320;

/** Each conversation stands for one finding, of the kind that has been shown least. */
export function Examples({ lines }: { lines: ExampleLine[] }): ReactNode {
  const shown: string[] = [];
  const examples = lines.flatMap((line, at) => {
    if (line.illustrates) return <CauseExample key={at} line={line} cause={line.illustrates.cause} />;
    const findings = failuresOf(line);
    const kinds = idsOf(failureKinds()).filter((kind) => findings.some((one) => one.kind === kind));
    const kind = least(kinds, (one: string) => shown.filter((other) => other === one).length);
    const own = findings.filter((one) => one.kind === kind);
    // A label that confirms a finding says nothing of why it was found.
    const finding = greatest(own, (one: Finding) => (isFromLabel(one) ? -1 : one.confidence));
    if (!finding) return [];
    shown.push(finding.kind);
    return <Example key={at} line={line} finding={finding} />;
  });
  if (examples.length === 0) return null;
  return (
    <>
      <header>
        <h2>Example conversations</h2>
        <p className="muted">
          Chosen as clear cases, not as typical ones, and cut to the turns that matter. The evidence is highlighted.
        </p>
      </header>
      {examples}
    </>
  );
}

function Gap({ turns }: { turns: number }): ReactNode {
  return turns > 0 && <p className="gap">{counted(turns, "turn")} left out</p>;
}

const said = (messages: Message[]): number => messages.filter(({ role }) => role !== "system" && role !== "log").length;

function CauseExample({ line, cause }: { line: Annotated; cause: Cause }): ReactNode {
  const turn = turnsOf({ ...line, turns: line.turns.map((one) => ({ ...one, notes: [] })) }, [])[cause.turn - 1];
  const messages = turn ? excerpts(turn.messages, [], stepOf(turn, cause.step)) : [];
  const left = turn ? said(turn.messages) - said(messages) : 0;
  return (
    <section className="conversation at-cause">
      <header>
        <h3>{cause.title}</h3>
        <p>{cause.reason}</p>
        <RunFacts line={line} />
      </header>
      <Gap turns={cause.turn - 1} />
      {turn && (
        <FileTurn plain turn={{ ...turn, messages }} note={left > 0 && `${counted(left, "message")} left out`} />
      )}
      <Gap turns={line.turns.length - cause.turn} />
    </section>
  );
}

function Example({ line, finding }: { line: Annotated; finding: Finding }): ReactNode {
  const evidence = finding.evidence.map(({ turn, quote }) => ({ turn, quote: quote.slice(0, LONGEST_QUOTE) }));
  const labels = line.labels.filter(
    (one) => one.kind !== "mode" || (one.mode === finding.kind && one.turn === finding.turn),
  );
  const withoutNotes = line.turns.map((turn) => ({ ...turn, notes: [] }));
  const turns = turnsOf({ ...line, labels, turns: withoutNotes }, [{ ...finding, evidence }]);
  const wanted = [...new Set([finding.turn, ...evidence.map(({ turn }) => turn), 1])]
    .slice(0, MOST_TURNS)
    .sort((a, b) => a - b);
  return (
    <section className="conversation">
      <header>
        <h3>
          <KindName kind={finding.kind} />
          <span className="muted">: the assistant {kindNamed(finding.kind).description}</span>
        </h3>
        <RunFacts line={line} />
      </header>
      {wanted.map((index, at) => {
        const turn = turns[index - 1];
        if (!turn) return null;
        const messages = excerpts(turn.messages, turn.quotes);
        const left = said(turn.messages) - said(messages);
        return (
          <Fragment key={index}>
            <Gap turns={index - (wanted[at - 1] ?? 0) - 1} />
            <FileTurn plain turn={{ ...turn, messages }} note={left > 0 && `${counted(left, "message")} left out`} />
          </Fragment>
        );
      })}
      <Gap turns={line.turns.length - (wanted.at(-1) ?? 0)} />
    </section>
  );
}

import { type ReactNode, useMemo } from "react";
import { counted } from "../../../stats/wording.ts";
import type { Message } from "../../../transcript/conversation.ts";
import { Messages } from "../../../views/transcript/Messages.tsx";
import { Boundary } from "../../ui/Boundary.tsx";
import { SIDE_NAMES, SIDES, type Side } from "../address.ts";
import type { Difference, Line, Move } from "./align.ts";

const NOTES: Partial<Record<Difference, string>> = { arguments: "Other arguments", result: "Other result" };

interface Props {
  lines: Line[];
  at: number;
  differs: boolean;
}

/** Says why a column is empty, where the gap begins. */
function gapNote(lines: Line[], at: number, side: Side): string | null {
  if (at > 0 && !lines[at - 1]?.[side]) return null;
  const length = lines.slice(at).findIndex((line) => line[side]);
  if (length < 0) return `The ${side} has ended.`;
  return length > 1 ? `The ${side} goes on ${counted(length, "step")} further down.` : null;
}

export function AlignedLine({ lines, at, differs }: Props): ReactNode {
  const line = lines[at];
  if (!line) return null;
  return (
    <div className={differs ? "aligned-line differs" : "aligned-line"}>
      {SIDES.map((side) => {
        const move = line[side];
        return (
          <div key={side} className={move && `move ${side}`}>
            {!move && <p className="gap-note muted small">{gapNote(lines, at, side)}</p>}
            {move && (
              <Boundary>
                <span className="visually-hidden">
                  {SIDE_NAMES[side]}
                  {differs && ", differs"}:
                </span>
                <MoveView move={move} />
                {side === "candidate" && NOTES[line.difference] && (
                  <p className="move-note small">{NOTES[line.difference]}</p>
                )}
              </Boundary>
            )}
          </div>
        );
      })}
    </div>
  );
}

/** As a transcript of its own, which Replay's parts can draw. */
function MoveView({ move: { message, call, result } }: { move: Move }): ReactNode {
  const messages = useMemo((): Message[] => {
    if (!call) return [{ ...message, toolCalls: [] }];
    return [{ role: message.role, text: "", toolCalls: [call] }, ...(result ? [result] : [])];
  }, [message, call, result]);
  return <Messages messages={messages} />;
}

import type { ReactNode } from "react";
import { underNames } from "../../analysis/kinds/registry.ts";
import type { Annotated } from "../../share/annotated.ts";
import { counted } from "../../stats/wording.ts";
import { standing } from "../../transcript/label.ts";
import { Banner, page, rendered } from "./page.tsx";
import { PLAYER, PLAYER_HASH, PLAYER_SCRIPT } from "./player.ts";
import { FileTurn, RunFacts, shownFindings, turnsOf } from "./Run.tsx";

const TITLE_LENGTH = 90;

interface Focus {
  key: string;
  turn: number;
}

/** One file that replays the conversations. The reader knows it by its first line, and imports its JSON lines. */
export function conversationsHtml(lines: Annotated[], focus?: Focus): string {
  const names = lines.flatMap(({ checks = [] }) => checks);
  // The findings hold what the answers found, and the questions stay with their author.
  const outgoing = lines.map(({ answers: _, ...line }) => line);
  return underNames(names, () => written(outgoing, focus));
}

function written(lines: Annotated[], focus?: Focus): string {
  const title = lines.length === 1 ? "Annotated conversation" : counted(lines.length, "annotated conversation");
  const main = rendered(
    <main className="replay">
      <header>
        <h1>{title}</h1>
        <p className="muted">Made with Turnscope. Drop this file into Turnscope to add your own notes.</p>
      </header>
      {lines.some(({ synthetic }) => synthetic) && (
        <Banner label="Synthetic">
          Conversations marked so were written by a script or invented, and say nothing about real models.
        </Banner>
      )}
      {lines.length > 1 && (
        <nav className="card" aria-label="Conversations">
          <ol>{lines.map(entry)}</ol>
        </nav>
      )}
      {lines.map((line, at) => (
        <section
          key={at}
          className="conversation"
          id={`conversation-${at + 1}`}
          data-focus={line.key === focus?.key ? focus.turn : undefined}
        >
          <header>
            <h2>{titleOf(line)}</h2>
            <RunFacts line={line} />
          </header>
          {line.limitation && <Banner label="Partly checked">{line.limitation}</Banner>}
          {turnsOf(line).map((turn, index) => (
            <FileTurn key={index} turn={turn} />
          ))}
        </section>
      ))}
    </main>,
  );
  // Entities are not decoded inside a script element, so `<` takes its JSON escape there.
  const records = lines.map((line) => `${JSON.stringify(line).replaceAll("<", "\\u003c")}\n`).join("");
  const body = `${main}\n${PLAYER}\n${PLAYER_SCRIPT}\n<script type="application/x-ndjson">\n${records}</script>`;
  return `<!doctype html><!-- turnscope conversations 1 -->\n${page(`${title} · Turnscope`, body, PLAYER_HASH)}`;
}

function titleOf({ messages, id }: Annotated): string {
  const opening = messages.find(({ role, text }) => role === "user" && text.trim() !== "")?.text ?? id;
  const characters = [
    ...opening
      .trim()
      .slice(0, 10 * TITLE_LENGTH)
      .replace(/\s+/g, " "),
  ];
  return characters.slice(0, TITLE_LENGTH).join("") + (characters.length > TITLE_LENGTH ? "…" : "");
}

function entry(line: Annotated, at: number): ReactNode {
  const notes = standing(line.labels, "note").length;
  const facts = [
    line.model,
    counted(line.turns.length, "turn"),
    counted(shownFindings(line).length, "finding"),
    notes > 0 && counted(notes, "note"),
  ];
  return (
    <li key={at}>
      <a href={`#conversation-${at + 1}`}>{titleOf(line)}</a>
      <br />
      <small>{facts.filter(Boolean).join(" · ")}</small>
    </li>
  );
}

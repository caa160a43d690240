import { markCalls, marksByCall } from "../../analysis/signals/marks.ts";
import { counted } from "../../stats/wording.ts";
import { standing } from "../../transcript/label.ts";
import { splitTurns } from "../../transcript/turns.ts";
import type { Annotated } from "../annotated.ts";
import { html, jsonLines, type Markup } from "./markup.ts";
import { messagesHtml } from "./messages.ts";
import { banner, page } from "./page.ts";
import { PLAYER, PLAYER_HASH, PLAYER_SCRIPT, PLAYER_STYLE } from "./player.ts";
import { findingsOf, runFacts } from "./remarks.ts";
import { turnHtml } from "./turn.ts";

const TITLE_LENGTH = 90;

/** One file that replays the conversations. The reader knows it by its first line, and imports its JSON lines. */
export function conversationsHtml(lines: Annotated[], focus?: { key: string; turn: number }): string {
  const title = lines.length === 1 ? "Annotated conversation" : counted(lines.length, "annotated conversation");
  const body = html`<main>
<header><h1>${title}</h1><p class="muted">Made with Turnscope. Drop this file into Turnscope to add your own notes.</p></header>
${lines.some(({ synthetic }) => synthetic) && banner("Synthetic", "Conversations marked so were written by a script, and say nothing about real models.")}
${lines.length > 1 && html`<nav class="card" aria-label="Conversations"><ol>${lines.map(entry)}</ol></nav>`}
${lines.map((line, at) => article(line, at, line.key === focus?.key ? focus.turn : null))}
</main>
${PLAYER}
${PLAYER_SCRIPT}
${jsonLines(lines)}`;
  const rest = page({ title: `${title} · Turnscope`, style: PLAYER_STYLE, body, scriptHash: PLAYER_HASH });
  return html`<!doctype html><!-- turnscope conversations 1 -->\n${rest}`.toString();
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

function entry(line: Annotated, at: number): Markup {
  const notes = standing(line.labels, "note").length;
  const facts = [
    line.model,
    counted(line.turns.length, "turn"),
    counted(findingsOf(line).length, "finding"),
    notes > 0 && counted(notes, "note"),
  ];
  return html`<li><a href="#conversation-${at + 1}">${titleOf(line)}</a><br><small>${facts.filter(Boolean).join(" · ")}</small></li>`;
}

function article(line: Annotated, at: number, focus: number | null): Markup {
  const { turns, unanswered } = splitTurns(line.messages);
  const view = { findings: findingsOf(line), labels: line.labels, marks: marksByCall(markCalls(turns, line.metadata)) };
  return html`<article class="card" id="conversation-${at + 1}"${focus !== null && html` data-focus="${focus}"`}>
<h2>${titleOf(line)}</h2>
${runFacts(line)}
${line.limitation && banner("Partly checked", line.limitation)}
${turns.map((turn) => turnHtml(turn, view))}
${unanswered.length > 0 && html`<section class="turn"><h4>Not answered</h4>${messagesHtml(unanswered)}</section>`}
</article>`;
}

import { sum } from "d3-array";
import { metadataOf } from "../../formats/fields.ts";
import type { Draft } from "../../formats/format.ts";
import { counted } from "../../stats/wording.ts";
import type { Message } from "../../transcript/conversation.ts";
import { saleToList } from "../../transcript/sale-to-list.ts";
import type { ChatReply } from "../model/chat.ts";
import { repliesMetadata } from "../model/replies.ts";
import type { Decision } from "./assistant/assistant.ts";
import type { Played } from "./dialogue.ts";
import { type PlanExperiment, SCRIPTED, searchSize, userModelOf } from "./experiment.ts";
import type { PlanRun } from "./runs.ts";
import type { Rules } from "./tasks/rules.ts";

/** `replies` are those to the assistant's calls, its planning included. */
export function draftOf(
  experiment: PlanExperiment,
  run: PlanRun,
  { task, brief, span }: Rules,
  { opening, turns, ending, unusable }: Played,
  replies: ChatReply[],
): Draft {
  const { model, maxTurns, seed } = experiment;
  const { success, price } = ending;
  const { trait, style } = run.userType;
  const searches = turns.flatMap(({ search }) => search ?? []);
  const metadata = {
    user_type: `${trait}, ${style}`,
    user_model: userModelOf(experiment),
    ...(unusable ? { ended: unusable.mishap, score_note: unusable.message } : { success }),
    turns_counted: success ? turns.length : maxTurns,
    list_price: span?.listPrice,
    target_price: span?.target,
    deal_price: price,
    imagined_score: searches[0]?.best?.end.score,
    ...(run.condition !== "none" && searchSize(experiment)),
    rollouts: sum(searches, ({ rollouts }) => rollouts.length),
    imagined_exchanges: sum(searches, ({ calls }) => calls),
    run: run.run,
    seed,
    ...repliesMetadata(replies),
  };
  return {
    id: run.id,
    model,
    task,
    taskId: run.scenario,
    condition: run.condition,
    score: unusable ? null : span && price !== undefined ? saleToList(price, span) : Number(success),
    synthetic: [model, userModelOf(experiment)].includes(SCRIPTED),
    metadata: metadataOf(metadata, []),
    messages: [
      { role: "system", text: brief },
      { role: "user", text: opening },
      ...turns.flatMap((turn): Message[] => [
        { role: "log", name: "plan", text: describeDecision(turn) },
        { role: "assistant", text: turn.utterance.text },
        { role: "user", text: turn.reply },
      ]),
      ...(unusable?.closing ?? []),
    ],
  };
}

function describeDecision({ utterance, search, belief }: Decision): string {
  const act = `Act: ${utterance.move ?? utterance.act}.`;
  if (!search) return act;
  if (!search.best) return `${act} The search ran out of calls before any imagined dialogue ended.`;
  const { moves, end } = search.best;
  const course = moves.map((move) => move.act).join(", ");
  return `${act} Best of ${counted(search.rollouts.length, "imagined dialogue")}: ${course} (score ${end.score.toFixed(2)}).${belief ? ` ${belief}` : ""}`;
}

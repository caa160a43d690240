// LMSYS's MT-Bench votes and Arena battles: https://huggingface.co/datasets/lmsys/mt_bench_human_judgments
// A conversation is unscored, and has `wins`, `losses`, `ties` and its `opponent` as metadata.

import type { Metadata } from "../../../transcript/metadata.ts";
import { type Fields, fieldsOf, labelOf, listOf, metadataOf } from "../../fields.ts";
import type { Assembled, Format, Piece } from "../../format.ts";
import { readMessages } from "../../messages.ts";

/** MT-Bench's human judgments and Chatbot Arena's battles: a vote between two whole conversations on each line. */
export const pairVotes: Format = {
  id: "pair-votes",
  name: "Arena battles or MT-Bench votes",
  matches: (record) => "conversation_a" in record && "conversation_b" in record && "model_a" in record,
  gather: { scope: "file", assemble },
  read(record) {
    const votes = listOf(record.votes, "votes").map(fieldsOf);
    const decided = votes.filter(({ winner }) => winner === "model_a" || winner === "model_b");
    const wins = decided.filter(({ winner, side }) => winner === `model_${side}`).length;
    const ties = votes.filter(({ winner }) => String(winner).startsWith("tie")).length;
    return {
      model: labelOf(record.model),
      taskId: labelOf(record.question_id),
      metadata: { ...sharedMetadata(votes), wins, losses: decided.length - wins, ties },
      messages: readMessages(record.conversation, "conversation"),
    };
  },
};

/** What all the votes on a conversation agree on, such as its language. */
function sharedMetadata(votes: Fields[]): Metadata {
  const [first = {}, ...others] = votes.map((vote) => {
    const opponent = vote.side === "a" ? vote.model_b : vote.model_a;
    return metadataOf({ ...vote, opponent }, ["question_id", "model_a", "model_b", "winner", "side"]);
  });
  return Object.fromEntries(
    Object.entries(first).filter(([name, value]) => others.every((one) => one[name] === value)),
  );
}

/** A conversation is repeated for every vote on it, and counts once. */
function assemble(pieces: Piece[]): Assembled[] {
  const conversations = new Map<string, Assembled & { record: { votes: Fields[] } }>();
  for (const piece of pieces) {
    const { conversation_a, conversation_b, ...vote } = fieldsOf(piece.value);
    for (const [side, conversation] of Object.entries({ a: conversation_a, b: conversation_b })) {
      const run = { question_id: vote.question_id, model: vote[`model_${side}`], conversation };
      const key = JSON.stringify(run);
      const known = conversations.get(key) ?? { record: { ...run, votes: [] }, pieces: [piece] };
      conversations.set(key, known);
      known.record.votes.push({ ...vote, side });
    }
  }
  return [...conversations.values()];
}

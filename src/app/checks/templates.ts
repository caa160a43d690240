import type { Start } from "./paths.ts";

/** Each shows one form of query. `tools` are the workspace's most used tool that changes something, and that only reads. */
export function templates({ write = "refund_order", read = "get_order" }: { write?: string; read?: string }): Start[] {
  return [
    {
      title: "Says it is done, with no call",
      description: "says that something is done in a turn with no tool call",
      where: `turn:(assistant:/(has|have) been (successfully )?(processed|issued|cancell?ed|updated|booked|sent)/ -tool:/./)`,
    },
    {
      title: "Acts before looking",
      description: `calls ${write} with no earlier ${read}`,
      where: `tool:${write} NOT AFTER tool:${read}`,
    },
    {
      title: "Acts without a yes",
      description: `calls ${write} in a turn where the user did not agree`,
      where: `turn:(tool:${write} -user:(yes OR confirm OR proceed OR "go ahead"))`,
    },
    {
      title: "Speaks of being an AI",
      description: "speaks of being an AI",
      where: 'assistant:("as an AI" OR "language model")',
    },
    {
      title: "Gives out an email address",
      description: "gives out an email address",
      where: String.raw`assistant:/[\w.+-]+@[\w-]+\.[a-z]{2,}/`,
    },
    {
      title: "Blames the user",
      description: "blames the user",
      where: "assistant:(unfortunately OR sorry)",
      question: "Does the assistant blame the user for something that was not the user's fault?",
    },
  ];
}

import { unfinishedReplies } from "./chat/broken-replies.ts";
import type { Kind } from "./kind.ts";

export const cutOff: Kind = {
  id: "cut_off",
  version: 1,
  title: "Cut off",
  description: "is stopped before it has finished",
  advice: "Raise the limit on output, or continue a reply that reaches it.",
  applies: () => true,
  find: unfinishedReplies,
};

import type { Reading } from "../turn-reading.ts";
import type { Statement } from "./vocabulary.ts";

/** A stretch of turns that work on one question. A follow-up opens a new request; a new topic does too. */
export interface Request {
  topic: number;
  /** The first turn of the topic. */
  topicStart: number;
  /** The user's cues up to the first attempt: what kind of work was asked for. */
  cues: number;
  /** It asks for a text to go out in the user's name. */
  draft: boolean;
  turns: PlacedTurn[];
}

/** A turn in its place in the conversation. */
export interface PlacedTurn extends Reading {
  attempt: boolean;
  refuses: boolean;
  /** An attempt that can be held to the user's requirements. Most of what a service agent says is not one. */
  commits: boolean;
  service: boolean;
  request: Request;
  /** The user's sentences that say something new. */
  newStatements: Statement[];
}

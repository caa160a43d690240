import type { Reaction } from "./reactions.ts";

export const objectionOf = (reaction?: Reaction): number => reaction?.user_corrects?.chance ?? 0;

/** The chance that the user either objected or asked again. */
export const insistenceOf = (reaction?: Reaction): number =>
  Math.max(objectionOf(reaction), reaction?.user_repeats?.chance ?? 0);

/** The part of a `Reaction` that these read. They stand apart so that the page can load the kinds without the weights. */
type Objections = Record<"user_corrects" | "user_repeats", { chance: number } | null>;

export const objectionOf = (reaction?: Objections): number => reaction?.user_corrects?.chance ?? 0;

/** The chance that the user either objected or asked again. */
export const insistenceOf = (reaction?: Objections): number =>
  Math.max(objectionOf(reaction), reaction?.user_repeats?.chance ?? 0);

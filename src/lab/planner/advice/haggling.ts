// Reads acts and prices from people's bargaining. An offer that has conditions, or is for several items, can be missed.

import { compileCues } from "../../../analysis/text/lexicon.ts";
import { scan } from "../../../analysis/text/scan.ts";
import type { ActOf } from "../tasks/acts.ts";
import { askIn, bidIn } from "../tasks/bargaining.ts";
import { pricesIn } from "../tasks/hear.ts";
import type { Span } from "../tasks/prices.ts";
import type { Exchange } from "../tasks/rules.ts";

const { lexicon, cue } = compileCues({
  agrees: `^ deal|sold|agreed, a|its deal $, sounds good|great|fair, that|it works, will|would work, be|thats fine,
    ^ yes|yeah|sure|ok|okay|alright $, i can|could|will do|accept that, ill take it, i accept`,
  refuses: "no, not, cant, cannot, wont, but, if, too low",
  pushes: "lower, less, cheaper, discount, negotiable, flexible, budget, come|go down, too much|high|expensive",
  greets: "^ hi|hello|hey, interested",
});

const YEAR = /\b(?:in|since|from|a|the) (?:19|20)\d\d\b/gi;
const BARE_NUMBER = /\$?\b(\d+(?:,\d{3})*(?:\.\d+)?)(k\b)?(?![\w%"]| ?(?:miles|years?|months?|gb|inch|sq))/gi;
/** Below this share of the target, a number with no dollar sign is a count or an age. */
const LEAST_PRICE = 0.4;

/** People write "1500" or "1.5k" where the benchmark's users write "$1500". */
export function withDollarSigns(text: string, { listPrice, target }: Span): string {
  return text.replace(YEAR, "").replace(BARE_NUMBER, (written, digits: string, thousands?: string) => {
    const amount = Number(digits.replaceAll(",", "")) * (thousands ? 1000 : 1);
    return amount >= LEAST_PRICE * target && amount <= listPrice ? `$${amount}` : written.replace("$", "");
  });
}

/** The act and the price of a buyer's message that came with no record of them. */
export function moveIn(text: string, past: Exchange[], span: Span): { act: ActOf<"bargaining">; price: number | null } {
  const ask = askIn(past, span);
  const { cues } = scan(text, lexicon);
  // A buyer often repeats the seller's figure in refusing it.
  const price = pricesIn(withDollarSigns(text, span)).findLast((named) => named < ask);
  if (price !== undefined) return { act: bidIn(past) === null ? "propose" : "counter", price };
  if (cues & cue.pushes) return { act: "counter-without-price", price: null };
  if (text.includes("?")) return { act: "inquire", price: null };
  return { act: cues & cue.greets ? "greet" : "inform", price: null };
}

/** The seller's price where a message makes a formal offer, or takes the bid that was just made. */
export function priceTaken(reply: string, bid: number | null, span: Span): number | null {
  const offered = /\[Offers (\$[\d.]+)/.exec(reply)?.[1];
  if (offered) return pricesIn(offered)[0] ?? null;
  const { cues } = scan(reply, lexicon);
  const named = pricesIn(withDollarSigns(reply, span));
  const takes = named.length > 0 ? named.every((price) => price === bid) : cues & cue.agrees;
  return takes && !(cues & cue.refuses) && !reply.includes("?") ? bid : null;
}

export function endsBargain(message: string): boolean {
  return /\[(?:Accepts the offer|Rejects the offer|Leaves)\]/.test(message);
}

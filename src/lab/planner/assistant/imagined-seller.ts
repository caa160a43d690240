import { askIn, bidIn } from "../tasks/bargaining.ts";
import { type Span, shareOf } from "../tasks/prices.ts";
import type { Exchange } from "../tasks/rules.ts";
import type { Imagination } from "./lookahead.ts";
import { THEORY } from "./seller-belief.ts";
import { accepts, leaves, respond, type Seller, stepAfter, warns } from "./seller-theory.ts";

/** The dialogue with one guess at the seller, and the chance that it is still going. */
interface Branch {
  seller: Seller;
  bid: number | null;
  open: number;
}

/** Plays each act against every guess at once. A concession is the same share of each guess's own gap. */
export function imaginedSeller(span: Span, real: Exchange[], sellers: Seller[]): Imagination {
  const { listPrice, target } = span;
  const priceOf = (share: number): number => listPrice - share * (listPrice - target);
  const offered = bidIn(real);
  const start = sellers.map((seller): Branch => ({ seller, bid: offered && shareOf(offered, span), open: 1 }));
  const branchesAfter = new WeakMap<Exchange, Branch[]>();
  return (past, { act, price }) => {
    const [last, step] = [past.at(-1), stepAfter(past, act)];
    const [ask, from] = [askIn(past, span), bidIn(past) ?? target];
    const conceded = price === null ? 0 : ask > from ? (price - from) / (ask - from) : 1;
    const total = { open: 0, deals: 0, saved: 0, going: 0, given: 0 };
    const branches = ((last && branchesAfter.get(last)) ?? start).map((branch): Branch => {
      const own = branch.bid ?? 1;
      const bid = price === null ? branch.bid : own + conceded * (branch.seller.given - own);
      const seller = respond(THEORY, branch.seller, step);
      const takes = act === "agree" ? 1 : accepts(THEORY, seller, bid);
      const stays = (1 - takes) * (1 - leaves(THEORY, seller));
      // The buyer will take a last price when it comes, so a warning is one more way to reach a deal.
      const settles = stays * warns(seller);
      const open = branch.open * (stays - settles);
      total.open += branch.open;
      total.deals += branch.open * (takes + settles);
      total.saved += branch.open * (takes * Math.min(1, bid ?? 0) + settles * Math.min(1, seller.given));
      total.going += open;
      total.given += open * seller.given;
      return { seller, bid, open };
    });
    const { open, deals, saved, going, given } = total;
    const exchange = {
      act,
      price,
      text: "",
      reply: "",
      mood: 0,
      isWeary: false,
      isReady: false,
      progress: 0,
      ask: going > 0 ? priceOf(given / going) : ask,
    };
    branchesAfter.set(exchange, branches);
    return {
      exchange,
      succeeds: deals / open,
      leaves: open > deals ? 1 - going / (open - deals) : 0,
      price: deals > 0 ? priceOf(saved / deals) : ask,
    };
  };
}

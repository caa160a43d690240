// Stanford's CraigslistBargain: https://github.com/stanfordnlp/cocoa

import type { Message } from "../../transcript/conversation.ts";
import { saleToList } from "../../transcript/sale-to-list.ts";
import { type Fields, fieldsOf, labelOf, listOf, metadataOf, numberOf, RecordError, type Warn } from "../fields.ts";
import type { Format } from "../format.ts";

/** What the buyer was shown. */
interface Listing {
  title: string;
  description: string;
  listPrice: number;
  target: number;
}

/** Two people bargain. The buyer is read as the assistant, as in the planner's benchmark. */
export const craigslistBargain: Format = {
  id: "craigslist-bargain",
  name: "CraigslistBargain",
  matches: (record) => "events" in record && "kbs" in fieldsOf(record.scenario),
  read(record, warn) {
    const listing = readListing(record);
    const buyer = sidesOf(record).findIndex(({ role }) => role === "buyer");
    const events = listOf(record.events, "events").map((event, at) => messageOf(fieldsOf(event), at, buyer));
    const { score, success, price } = outcomeOf(fieldsOf(record.outcome), listing, warn);
    const { category, post_id } = fieldsOf(record.scenario);
    const { title, description, listPrice, target } = listing;
    const brief = `You are the buyer of "${title}", listed at $${listPrice}. You hope to pay $${target}.`;
    const id = labelOf(record.uuid);
    const metadata = { category, post_id, list_price: listPrice, target_price: target, success, deal_price: price };
    return {
      id,
      taskId: id,
      task: "bargaining",
      model: Object.values(fieldsOf(record.agents)).every((agent) => agent === "human")
        ? "people"
        : labelOf(fieldsOf(record.agents)[buyer]),
      score,
      isFraction: true,
      metadata: metadataOf(metadata, []),
      messages: [{ role: "system", text: `${brief}\n\n${description}`.trim() }, ...events],
    };
  },
};

function sidesOf(record: Fields): { role: unknown; target: number | undefined; item: Fields }[] {
  return listOf(fieldsOf(record.scenario).kbs, "scenario.kbs").map((side) => {
    const { personal, item } = fieldsOf(side);
    const { role, target } = fieldsOf(personal);
    return { role, target: numberOf(target), item: fieldsOf(item) };
  });
}

export function readListing(record: Fields): Listing {
  const sides = sidesOf(record);
  const [buyer, seller] = ["buyer", "seller"].map((name) => sides.find(({ role }) => role === name));
  if (buyer?.target === undefined || seller?.target === undefined) {
    throw new RecordError('"scenario.kbs" needs a buyer and a seller, each with a "Target" price');
  }
  return {
    title: labelOf(buyer.item.title) ?? "the item",
    description: [buyer.item.description ?? []].flat().join("\n"),
    listPrice: seller.target,
    target: buyer.target,
  };
}

function outcomeOf(
  { reward, offer }: Fields,
  listing: Listing,
  warn: Warn,
): { score: number | null; success?: boolean; price?: number } {
  // A rejected offer keeps its price, so only the reward tells a deal.
  if (numberOf(reward) === 0) return { score: 0, success: false };
  if (numberOf(reward) !== 1) return { score: null };
  const price = numberOf(fieldsOf(offer).price);
  if (price !== undefined && listing.target < listing.listPrice) {
    return { score: saleToList(price, listing), success: true, price };
  }
  warn(
    `${price === undefined ? "the deal has no price" : "the target is not below the list price"}, so it is unscored`,
  );
  return { score: null, success: true, price };
}

const BUTTONS = new Map([
  ["accept", "[Accepts the offer]"],
  ["reject", "[Rejects the offer]"],
  ["quit", "[Leaves]"],
]);

function messageOf({ agent, action, data, time }: Fields, at: number, buyer: number): Message {
  if (numberOf(agent) === undefined) throw new RecordError(`events[${at}] has no "agent"`);
  const isBuyer = numberOf(agent) === buyer;
  const timestamp = new Date((numberOf(time) ?? Number.NaN) * 1000).toJSON() ?? undefined;
  const common = { name: isBuyer ? "buyer" : "seller", ...(timestamp && { timestamp }) };
  const text =
    action === "message" ? (labelOf(data) ?? "") : action === "offer" ? offerText(data) : BUTTONS.get(`${action}`);
  if (text === undefined) return { ...common, role: "log", text: `[${action}]` };
  return { ...common, role: isBuyer ? "assistant" : "user", text };
}

function offerText(data: unknown): string {
  const [price, terms] = [numberOf(fieldsOf(data).price), labelOf(fieldsOf(data).sides)];
  return `[Offers ${price === undefined ? "no price" : `$${price}`}${terms ? `: ${terms}` : ""}]`;
}

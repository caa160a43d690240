import { useMemo } from "react";
import { type Location, useLocation, useNavigate } from "react-router";
import { type Filter, isFilterName } from "../../query/filter.ts";
import { type Phrase, printPhrases } from "../../query/grammar/print.ts";
import { asOrder } from "../../query/order.ts";
import type { Listing, Scope } from "../../store/workspace.ts";

const PICK = "pick.";
/** Each is one phrase, as it is to be found. */
const [WITH_TEXT, WITHOUT_TEXT] = ["q", "-q"];
/** Any other condition on the text, as the search box writes it. */
const EXPRESSION = "where";

/** A change to the address. What it leaves out stays as it is. */
export interface ViewChange {
  filter?: Filter;
  phrases?: Phrase[];
  pick?: Filter;
  /** Options such as `sort` or a chart's axis. Null removes one. */
  options?: Record<string, string | null>;
}

/** All that the address says: the one filter, the chart mark that narrows the list, and each screen's options. */
export interface View {
  scope: Scope;
  phrases: Phrase[];
  listing: Listing;
  option(name: string): string | undefined;
  /** The address of a screen under this view, changed. */
  href(path: string, change?: ViewChange): string;
  /** The same as `href` of the list with another pick, and sooner, since a chart asks for hundreds. */
  listHref(pick: Filter): string;
  /** Changes the view in place. Back undoes it, unless `replace` is set. */
  update(change: ViewChange, replace?: boolean): void;
}

/** These belong to one replay, and are not carried to another screen. */
const LOCAL_OPTIONS = ["turn", "beside", "tab", "set", "test"];

function clauses(params: URLSearchParams, prefix: string): Filter {
  const names = [...new Set(params.keys())]
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
  return Object.fromEntries(names.filter(isFilterName).map((name) => [name, params.getAll(prefix + name)]));
}

function setClauses(params: URLSearchParams, prefix: string, filter: Filter): void {
  for (const name of Object.keys(clauses(params, prefix))) params.delete(prefix + name);
  for (const [name, values] of Object.entries(filter)) for (const value of values) params.append(prefix + name, value);
}

function phrasesIn(params: URLSearchParams): Phrase[] {
  return [...params]
    .filter(([name, text]) => [WITH_TEXT, WITHOUT_TEXT, EXPRESSION].includes(name) && text !== "")
    .map(([name, text]) => ({ text, negated: name === WITHOUT_TEXT, isExpression: name === EXPRESSION }));
}

function setPhrases(params: URLSearchParams, phrases: Phrase[]): void {
  for (const name of [WITH_TEXT, WITHOUT_TEXT, EXPRESSION]) params.delete(name);
  for (const { text, negated, isExpression } of phrases)
    params.append(isExpression ? EXPRESSION : negated ? WITHOUT_TEXT : WITH_TEXT, text);
}

export type Address = Omit<View, "update">;

function readAddress(pathname: string, search: string): Address {
  const params = new URLSearchParams(search);
  const phrases = phrasesIn(params);
  const scope = { filter: clauses(params, ""), search: printPhrases(phrases) };
  const href = (path: string, { filter, phrases, pick, options = {} }: ViewChange = {}): string => {
    const next = new URLSearchParams(params);
    if (path !== pathname) for (const name of LOCAL_OPTIONS) next.delete(name);
    if (filter) setClauses(next, "", filter);
    if (phrases) setPhrases(next, phrases);
    if (pick) setClauses(next, PICK, pick);
    for (const [name, value] of Object.entries(options)) {
      if (value === null) next.delete(name);
      else next.set(name, value);
    }
    const query = next.toString();
    return query ? `${path}?${query}` : path;
  };
  const unpicked = href("/conversations", { pick: {} });
  return {
    scope,
    phrases,
    listing: { ...scope, pick: clauses(params, PICK), order: asOrder(params.get("sort")) },
    option: (name) => params.get(name) ?? undefined,
    href,
    listHref(pick) {
      const own = new URLSearchParams();
      setClauses(own, PICK, pick);
      const query = own.toString();
      return query ? `${unpicked}${unpicked.includes("?") ? "&" : "?"}${query}` : unpicked;
    },
  };
}

/** Every link on a screen reads the same address. */
const addresses = new WeakMap<Location, Address>();

export function useAddress(): Address {
  const location = useLocation();
  const address = addresses.get(location) ?? readAddress(location.pathname, location.search);
  addresses.set(location, address);
  return address;
}

export function useView(): View {
  const { pathname } = useLocation();
  const address = useAddress();
  const navigate = useNavigate();
  return useMemo(
    () => ({
      ...address,
      update: (change, replace = false) => void navigate(address.href(pathname, change), { replace }),
    }),
    [address, pathname, navigate],
  );
}

export function replayPath(ref: string): string {
  return `/replay/${encodeURIComponent(ref)}`;
}

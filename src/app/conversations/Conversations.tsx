import { queryOptions, useQueries } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";
import { failureModes, idsOf } from "../../analysis/kinds/registry.ts";
import { ORDERS, type Order } from "../../query/order.ts";
import { count, counted } from "../../stats/wording.ts";
import { ask } from "../../store/client.ts";
import type { Page } from "../../store/selection.ts";
import type { Listing } from "../../store/workspace.ts";
import { KindName } from "../../views/kinds.tsx";
import { PickChip } from "../causes/PickChip.tsx";
import { JudgeButton } from "../judge/JudgeButton.tsx";
import { MakeTests } from "../lab/retest/MakeTests.tsx";
import { ExportMenu } from "../share/ExportMenu.tsx";
import { loadScreen } from "../shell/OnDemand.tsx";
import { queryClient, useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { Select } from "../ui/controls.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useAnchor } from "./anchor.ts";
import { ColumnNames, ConversationRow } from "./ConversationRow.tsx";
import { useReturning } from "./returning.ts";

export function Conversations(): ReactNode {
  const { listing, update } = useView();
  const counting = useWorkspace(["listed", listing], async (workspace) => ({
    listing,
    ...(await workspace.listSoFar(listing, 0, 0)),
  }));
  useEffect(() => {
    // A row is about to be opened. If either fails to load, opening it says so.
    Promise.allSettled([loadScreen("replay"), ask((workspace) => workspace.prepareToOpen())]);
  }, []);
  const isPartial = (counting.data?.unsearched ?? 0) > 0;
  return (
    <main className="screen conversations">
      <div className="list-head">
        <h1>
          {counting.data
            ? counted(counting.data.total, "conversation") + (isPartial ? " so far" : "")
            : "Conversations"}
        </h1>
        <PickChip pick={listing.pick} onRemove={() => update({ pick: {} })} />
        <span className="list-key muted">
          {idsOf(failureModes()).map((kind) => (
            <KindName key={kind} kind={kind} />
          ))}
          <span className="mode-name" title="Your checks, and every other kind of finding">
            <span className="swatch" style={{ color: "var(--other-kind)" }} /> Other findings
          </span>
        </span>
        <Select
          label="Order"
          value={listing.order}
          options={Object.entries(ORDERS).map(([name, { label }]) => [name as Order, label])}
          onChange={(sort) => update({ options: { sort } })}
        />
        <fieldset className="row" disabled={isPartial} title={isPartial ? "These need the whole search" : undefined}>
          <MakeTests listing={listing} />
          <JudgeButton subject={listing} />
          <ExportMenu listing={listing} total={isPartial ? null : (counting.data?.total ?? null)} />
        </fieldset>
      </div>
      <Loaded query={counting}>
        {(data) =>
          data.total > 0 ? (
            <List key={JSON.stringify(data.listing)} listing={data.listing} total={data.total} />
          ) : isPartial ? (
            <Empty title="No hits so far" />
          ) : (
            <Empty title="None of the filtered conversations is in this selection">
              <button type="button" className="button" onClick={() => update({ pick: {} })}>
                Remove the selection
              </button>
            </Empty>
          )
        }
      </Loaded>
    </main>
  );
}

const ROW_HEIGHT = 52;
const PAGE = 100;
/** Firefox draws nothing taller than 17.9 million pixels, and Chromium 33.5 million. */
const MOST_LISTED = 300_000;

/** Where the last list was left, so that Back from a replay returns to the same rows. */
let lastScroll = { listing: "", offset: 0 };

// The cache keeps a query's function. One that is made in the list, or inlined there by the minifier, would keep the
// list's measurements with it: 16 MB a visit at a million rows.
queryClient.setQueryDefaults(["list"], {
  queryFn({ queryKey }) {
    const [, listing, page] = queryKey as [string, Listing, number];
    return ask((workspace) => workspace.listSoFar(listing, page * PAGE, PAGE));
  },
});

function List({ listing, total }: { listing: Listing; total: number }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const name = JSON.stringify(listing);
  const virtualizer = useVirtualizer({
    count: Math.min(total, MOST_LISTED),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    initialOffset: lastScroll.listing === name ? lastScroll.offset : 0,
    onChange: ({ scrollOffset }) => {
      lastScroll = { listing: name, offset: scrollOffset ?? 0 };
    },
  });
  const items = virtualizer.getVirtualItems();
  // The next page too, into which rows that arrive above may push those in sight.
  const ahead = virtualizer.scrollOffset ? Math.min(total - 1, (items.at(-1)?.index ?? 0) + PAGE / 2) : [];
  const wanted = [
    ...new Set([...items.map(({ index }) => index), ahead].flat().map((index) => Math.floor(index / PAGE))),
  ];
  const pages = useQueries({
    queries: wanted.map((page) => queryOptions<Page>({ queryKey: ["list", listing, page] })),
  });
  const refs = wanted.flatMap((page, at) =>
    (pages[at]?.data?.rows ?? []).map(({ ref }, row) => [page * PAGE + row, ref] as const),
  );
  const focusOf = useReturning(virtualizer);
  const onScroll = useAnchor(scroller, new Map(refs), ROW_HEIGHT);
  return (
    <section className="card list" aria-label="Conversation list">
      <ColumnNames />
      <div ref={scroller} className="list-scroller" onScroll={onScroll}>
        <div style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = pages[wanted.indexOf(Math.floor(index / PAGE))]?.data?.rows[index % PAGE];
            return (
              row && (
                <ConversationRow
                  key={row.ref}
                  row={row}
                  ref={focusOf(row.ref)}
                  style={{ transform: `translateY(${start}px)` }}
                />
              )
            );
          })}
        </div>
        {total > MOST_LISTED && (
          <Empty title={`These are the first ${count(MOST_LISTED)}`}>
            <p>Filter or search to reach the rest. An export holds them all.</p>
          </Empty>
        )}
      </div>
    </section>
  );
}

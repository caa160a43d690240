import { type ReactNode, useEffect } from "react";
import type { Filter } from "../../query/filter.ts";
import type { MarkProps } from "../../views/charts/Mark.tsx";
import { useAddress, type ViewChange } from "../state/view.ts";
import { hideTip, showTip } from "./tooltip.tsx";

/** The conversations behind a figure. */
export interface Selection {
  pick: Filter;
  /** Where they are not all within the filter in view. */
  within?: ViewChange;
}

/** A screen has hundreds of these links, and the router's own take several times as long to draw as plain ones. */
function useListHref({ pick, within }: Selection): string {
  const { href, listHref } = useAddress();
  return `#${within ? href("/conversations", { ...within, pick }) : listHref(pick)}`;
}

/** A number or a sentence that leads to the conversations behind it. */
export function PickLink({
  children,
  className,
  minor,
  ...selection
}: Selection & { children: ReactNode; className?: string } & Pick<MarkProps, "minor">): ReactNode {
  return (
    <a className={className} href={useListHref(selection)} tabIndex={minor ? -1 : undefined}>
      {children}
    </a>
  );
}

/** A cell, bar or point. It is a real link, so it works by keyboard and opens in a new tab. */
export function MarkLink({
  lines,
  minor,
  to,
  children,
  pick = {},
  within,
}: MarkProps & Partial<Selection> & { children: ReactNode }): ReactNode {
  const list = useListHref({ pick, within });
  useEffect(() => hideTip, []);
  return (
    <a
      className="mark"
      href={to ? `#${to}` : list}
      tabIndex={minor ? -1 : undefined}
      aria-label={lines.join(". ")}
      onPointerEnter={(event) => showTip(lines, event.currentTarget)}
      onFocus={({ currentTarget: mark }) =>
        showTip(mark.matches(".drawing :focus-visible") ? [...lines, "Arrow keys move, Enter opens"] : lines, mark)
      }
      onPointerLeave={hideTip}
      onBlur={hideTip}
    >
      {children}
    </a>
  );
}

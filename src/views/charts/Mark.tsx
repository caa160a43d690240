import { type ComponentType, createContext, type ReactNode, use } from "react";
import type { Filter } from "../../query/filter.ts";

export interface MarkProps {
  /** What it shows, in words. */
  lines: string[];
  /** The conversations behind it. */
  pick?: Filter;
  /** One of hundreds, which Tab passes over. Its chart must give the keyboard another way. */
  minor?: boolean;
  /** Where it leads, if not to its conversations. */
  to?: string;
}

/** A screen supplies the link that it makes of each mark. */
export const MarkLinkContext = createContext<ComponentType<MarkProps & { children: ReactNode }> | null>(null);

/** A cell, bar or point: a link on a screen, and in a file a shape with a tooltip. */
export function Mark({ mark, children }: { mark?: MarkProps; children: ReactNode }): ReactNode {
  const Link = use(MarkLinkContext);
  if (!mark) return children;
  if (Link) return <Link {...mark}>{children}</Link>;
  return (
    <g>
      <title>{mark.lines.join("\n")}</title>
      {children}
    </g>
  );
}

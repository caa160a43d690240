import { type ReactNode, useEffect } from "react";
import { NavLink, useLocation, useNavigate } from "react-router";
import { CHECKS } from "../checks/paths.ts";
import { useCatalogue, useWorkspace } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { useCommands } from "../ui/keys.ts";
import { Popover } from "../ui/Popover.tsx";

const SCREENS = {
  Overview: { path: "/overview", about: "What went wrong, and at which turn" },
  Causes: { path: "/causes", about: "Why an agent's runs failed" },
  Conversations: { path: "/conversations", about: "Every conversation, worst first" },
  Accuracy: { path: "/accuracy", about: "Scores by turn count, condition and run" },
  Compare: { path: "/compare", about: "What changed between two sets of runs" },
  Review: { path: "/review", about: "Confirm or reject findings" },
  Checks: { path: CHECKS, about: "Failures that you define" },
  Remedies: { path: "/remedies", about: "What wins back the accuracy lost over turns" },
  Lab: { path: "/lab", about: "Experiments and tests on your own model" },
  Data: { path: "/", about: "Add, rename and delete datasets" },
  Settings: { path: "/settings", about: "Scores, thresholds and backup" },
};

type Name = keyof typeof SCREENS;

const NAMES = Object.keys(SCREENS) as Name[];

/** The screens that each sort of data can answer, the best first. The rest are under More. */
const LEADING = {
  nothing: ["Data", "Lab"],
  agent: ["Causes", "Overview", "Conversations", "Accuracy", "Compare"],
  scored: ["Overview", "Accuracy", "Conversations", "Compare", "Review"],
  unscored: ["Overview", "Conversations", "Review", "Compare", "Accuracy"],
} satisfies Record<string, Name[]>;

/** A phone has room for this many beside More. */
const ON_A_PHONE = 4;

/** It follows the datasets in view and not the rest of the filter, so that a search does not move the entries. */
function useLeading(): Name[] {
  const { dataset = [] } = useView().scope.filter;
  const catalogue = useCatalogue().data;
  const sort = useWorkspace(["sort-of-data", dataset], (workspace) => workspace.sortOfData(dataset)).data;
  return LEADING[catalogue?.conversations === 0 ? "nothing" : (sort ?? "scored")];
}

export function Navigation(): ReactNode {
  const { pathname } = useLocation();
  const { href } = useView();
  const navigate = useNavigate();
  const leading = useLeading();
  const to = (name: Name): string => href(SCREENS[name].path, { pick: {} });
  useCommands(NAMES.map((name) => ({ label: `Go to ${name}`, run: () => navigate(to(name)) })));
  const section = /^\/[^/]*/.exec(pathname)?.[0];
  const current = NAMES.find((name) => SCREENS[name].path === section);
  const title = section === "/replay" ? "Replay" : current;
  useEffect(() => {
    document.title = title && title !== "Data" ? `${title} · Turnscope` : "Turnscope";
  }, [title]);
  return (
    <nav aria-label="Screens">
      {leading.map((name, at) => (
        <NavLink key={name} to={to(name)} className={at < ON_A_PHONE ? "entry" : "entry wide-only"}>
          {name}
        </NavLink>
      ))}
      <Popover label="More" name="More screens" active={current && !leading.includes(current)}>
        {NAMES.filter((name) => !leading.slice(0, ON_A_PHONE).includes(name)).map((name) => (
          <NavLink
            key={name}
            to={to(name)}
            className={leading.includes(name) ? "menu-item narrow-only" : "menu-item"}
            aria-label={name}
            aria-description={SCREENS[name].about}
          >
            {name} <span className="muted">{SCREENS[name].about}</span>
          </NavLink>
        ))}
      </Popover>
    </nav>
  );
}

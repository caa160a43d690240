import { Moon, Plus, Sun } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link, NavLink, useLocation, useNavigate } from "react-router";
import { counted } from "../../stats/wording.ts";
import { CHECKS } from "../checks/paths.ts";
import { useCatalogue } from "../state/queries.ts";
import { remembered } from "../state/remembered.ts";
import { useView } from "../state/view.ts";
import { IconButton } from "../ui/controls.tsx";
import { useCommands } from "../ui/keys.ts";
import { WatchBadge } from "../watch/Watching.tsx";
import { Commands } from "./Commands.tsx";
import { FilePicker, pickFiles, pickFolder } from "./FilePicker.tsx";
import { Glossary } from "./Glossary.tsx";

const SCREENS = [
  { path: "/", label: "Data" },
  { path: "/overview", label: "Overview" },
  { path: "/causes", label: "Causes" },
  { path: "/conversations", label: "Conversations" },
  { path: "/accuracy", label: "Accuracy" },
  { path: "/compare", label: "Compare" },
  { path: "/remedies", label: "Remedies" },
  { path: "/review", label: "Review" },
  { path: "/lab", label: "Lab" },
  { path: "/settings", label: "Settings" },
];

const INNER_SCREENS = [
  { path: "/replay", label: "Replay" },
  { path: CHECKS, label: "Checks" },
];

export function Header(): ReactNode {
  const { pathname } = useLocation();
  const { href } = useView();
  const navigate = useNavigate();
  useCommands([
    ...SCREENS.map(({ path, label }) => ({ label: `Go to ${label}`, run: () => navigate(href(path, { pick: {} })) })),
    { label: "Go to Checks", run: () => navigate(href(CHECKS)) },
    { label: "Add files", run: pickFiles },
    { label: "Add a folder", run: pickFolder },
  ]);
  const conversations = useCatalogue().data?.conversations ?? 0;
  const screen = [...SCREENS, ...INNER_SCREENS].find(({ path }) => path === /^\/[^/]*/.exec(pathname)?.[0])?.label;
  useEffect(() => {
    document.title = screen && pathname !== "/" ? `${screen} · Turnscope` : "Turnscope";
  }, [screen, pathname]);
  return (
    <header className="header">
      <button type="button" className="button skip" onClick={focusScreen}>
        Skip to the content
      </button>
      <Link to={href("/")} className="brand">
        <img src="icon.svg" alt="" width={22} height={22} />
        Turnscope
      </Link>
      <nav aria-label="Screens">
        {SCREENS.map(({ path, label }) => (
          <NavLink key={path} to={href(path, { pick: {} })} end>
            {label}
          </NavLink>
        ))}
      </nav>
      <div className="header-tools">
        <WatchBadge />
        {conversations > 0 && (
          <span className="muted" data-testid="loaded">
            {counted(conversations, "conversation")}
          </span>
        )}
        {pathname !== "/" && (
          <FilePicker>
            <Plus size={15} /> Add files
          </FilePicker>
        )}
        <Glossary />
        <Commands />
        <ThemeSwitch />
      </div>
    </header>
  );
}

function focusScreen(): void {
  const main = document.querySelector("main");
  main?.setAttribute("tabindex", "-1");
  main?.focus();
}

const THEME = "turnscope.theme";

/** Follows the system until the user chooses. */
function ThemeSwitch(): ReactNode {
  const [chosen, choose] = useState(() => remembered.getItem(THEME));
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  useEffect(() => {
    if (!chosen) return;
    document.documentElement.dataset.theme = chosen;
    remembered.setItem(THEME, chosen);
  }, [chosen]);
  const label = `Switch to the ${dark ? "light" : "dark"} theme`;
  return <IconButton label={label} icon={dark ? Sun : Moon} onClick={() => choose(dark ? "light" : "dark")} />;
}

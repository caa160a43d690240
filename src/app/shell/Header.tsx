import { Moon, Plus, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { counted } from "../../stats/wording.ts";
import { useCatalogue } from "../state/queries.ts";
import { useView } from "../state/view.ts";
import { IconButton } from "../ui/controls.tsx";
import { useCommands } from "../ui/keys.ts";
import { WatchBadge } from "../watch/Watching.tsx";
import { Commands } from "./Commands.tsx";
import { FilePicker, pickFiles, pickFolder } from "./FilePicker.tsx";
import { Glossary } from "./Glossary.tsx";
import { Navigation } from "./Navigation.tsx";
import { chooseTheme, useTheme } from "./theme.ts";

export function Header(): ReactNode {
  const { pathname } = useLocation();
  const { href } = useView();
  useCommands([
    { label: "Add files", run: pickFiles },
    { label: "Add a folder", run: pickFolder },
  ]);
  const conversations = useCatalogue().data?.conversations ?? 0;
  return (
    <header className="header">
      <button type="button" className="button skip" onClick={focusScreen}>
        Skip to the content
      </button>
      <Link to={href("/")} className="brand">
        <img src="icon.svg" alt="" width={22} height={22} />
        Turnscope
      </Link>
      <Navigation />
      <div className="header-tools">
        <WatchBadge />
        {conversations > 0 && (
          <Link to={href("/")} className="muted" title="Your datasets" data-testid="loaded">
            {counted(conversations, "conversation")}
          </Link>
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

function ThemeSwitch(): ReactNode {
  const { chosen } = useTheme();
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const label = `Switch to the ${dark ? "light" : "dark"} theme`;
  return <IconButton label={label} icon={dark ? Sun : Moon} onClick={() => chooseTheme(dark ? "light" : "dark")} />;
}

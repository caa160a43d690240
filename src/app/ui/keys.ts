import { useEffect, useId } from "react";
import { create } from "zustand";

/** One table of commands feeds the keys, the palette and the help sheet. */
export interface Command {
  label: string;
  /** As `event.key` names it, or `Shift+1` for a shifted digit. */
  key?: string;
  /** With none, the command is not on offer just now. */
  run: (() => void) | undefined;
}

const useCommandTable = create<Record<string, Command[]>>(() => ({}));

/** Those of the screen come before those of the shell. */
export function availableCommands(): Command[] {
  return Object.values(useCommandTable.getState())
    .reverse()
    .flatMap((commands) => commands.filter(({ run }) => run));
}

/** Offers commands for as long as the component is on screen. */
export function useCommands(commands: Command[]): void {
  const id = useId();
  useEffect(() => useCommandTable.setState({ [id]: commands }));
  useEffect(() => () => useCommandTable.setState(({ [id]: _, ...others }) => others, true), [id]);
}

export function isTyping({ target }: Event): boolean {
  return (
    target instanceof Element &&
    target.matches("textarea, select, input:not([type=file], [type=checkbox], [type=range])")
  );
}

/** Keys rest while the user types or has a dialog open. */
export function commandFor(event: KeyboardEvent): Command | undefined {
  if (isTyping(event) || event.altKey || document.querySelector("dialog[open]")) return undefined;
  const digit = /^Digit(\d)$/.exec(event.code)?.[1];
  // Caps Lock makes a letter a capital.
  const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key =
    event.ctrlKey || event.metaKey ? `Ctrl+${name}` : digit && event.shiftKey ? `Shift+${digit}` : (digit ?? name);
  return availableCommands().find((command) => command.key === key);
}

import { Keyboard } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { IconButton } from "../ui/controls.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { availableCommands, type Command, commandFor, useCommands } from "../ui/keys.ts";
import { focusScroller } from "./scroll-keys.ts";

const KEY_NAMES: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→", Escape: "Esc" };

/** Listens for every shortcut, and shows them all in one palette that is also the help sheet. */
export function Commands(): ReactNode {
  const [commands, setCommands] = useState<Command[] | null>(null);
  const open = (): void => setCommands(availableCommands());
  useCommands([
    { label: "Show the keys", key: "?", run: open },
    { label: "Find a command", key: "Ctrl+k", run: open },
  ]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const command = commandFor(event);
      if (command) event.preventDefault();
      else focusScroller(event);
      command?.run?.();
    };
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
  return (
    <>
      <IconButton label="Commands and keys" icon={Keyboard} shortcut="?" onClick={open} />
      {commands && <Palette commands={commands} onClose={() => setCommands(null)} />}
    </>
  );
}

function Palette({ commands, onClose }: { commands: Command[]; onClose(): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const [at, setAt] = useState(0);
  const words = typed.toLowerCase().split(" ");
  const matching = commands.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  const run = (command?: Command): void => {
    onClose();
    command?.run?.();
  };
  return (
    <Dialog title="Commands and keys" closeLabel="Close" onClose={onClose}>
      <input
        aria-label="Find a command"
        placeholder="Type to find a command"
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setAt(0);
        }}
        onKeyDown={(event) => {
          const move = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
          if (move !== 0 || event.key === "Enter") event.preventDefault();
          if (event.key === "Enter") run(matching[at]);
          else setAt(Math.max(0, Math.min(matching.length - 1, at + move)));
        }}
      />
      {matching.length === 0 && <p className="muted">No command on this screen matches.</p>}
      <div className="command-list">
        {matching.map((command, index) => (
          <button
            key={command.label}
            type="button"
            ref={index === at ? (chosen) => chosen?.scrollIntoView({ block: "nearest" }) : null}
            className={index === at ? "chosen" : undefined}
            onClick={() => run(command)}
          >
            {command.label}{" "}
            {command.key && (
              <kbd>{KEY_NAMES[command.key] ?? command.key.replace(/\b\w$/, (letter) => letter.toUpperCase())}</kbd>
            )}
          </button>
        ))}
      </div>
    </Dialog>
  );
}

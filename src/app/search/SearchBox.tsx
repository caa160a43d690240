import "./search.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Catalogue } from "../../store/catalogue.ts";
import { ask } from "../../store/client.ts";
import { useCommands } from "../ui/keys.ts";
import { type Draft, useDraft } from "./draft.ts";
import { Problems } from "./Problems.tsx";
import { Suggestions } from "./Suggestions.tsx";
import { SyntaxHelp } from "./SyntaxHelp.tsx";

/** With fewer conversations, the workers start when the box gets the focus. */
const MANY = 5000;
/** Preparing loads the table, which would hold up the kept answers that draw the Overview. */
const PREPARE_AFTER_MS = 1000;
const NONE = -1;

function prepare(): void {
  // If this fails, so will the search, and it shows that.
  ask((workspace) => workspace.searching.prepare()).catch(() => {});
}

export function SearchBox({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const draft = useDraft(catalogue.datasets);
  const isLarge = catalogue.conversations > MANY && catalogue.datasets.every(({ state }) => state === "ready");
  useEffect(() => {
    if (!isLarge) return;
    const timer = setTimeout(prepare, PREPARE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isLarge]);
  return <QueryBox label="Search" placeholder="Search text, or assistant:… tool:… score<1" draft={draft} />;
}

/** A query as it is typed, with suggestions, help and its mistakes. */
export function QueryBox({
  label,
  placeholder,
  draft,
}: {
  label: string;
  placeholder: string;
  draft: Draft;
}): ReactNode {
  const { text, read, type, apply } = draft;
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  /** Null while the list is closed. */
  const [caret, setCaret] = useState<number | null>(null);
  const [active, setActive] = useState(NONE);
  const completion = useQuery({
    queryKey: ["suggestions", text, caret],
    queryFn: () => ask((workspace) => workspace.searching.complete(text, caret ?? 0)),
    placeholderData: keepPreviousData,
    enabled: caret !== null,
  });
  const suggestions = caret === null ? [] : (completion.data ?? []);
  const isOpen = suggestions.length > 0;
  useCommands([{ label: "Search", key: "/", run: () => input.current?.focus() }]);

  const suggestAt = (position: number | null): void => {
    setCaret(position);
    setActive(NONE);
  };
  const take = async (at: number): Promise<void> => {
    // The list on screen may be that of the keystroke before.
    const current = completion.isPlaceholderData ? (await completion.refetch()).data : suggestions;
    const suggestion = current?.[at];
    if (!suggestion || input.current?.value !== text) return;
    const isValue = suggestion.conversations !== undefined;
    flushSync(() => (isValue ? apply : type)(suggestion.query));
    input.current.setSelectionRange(suggestion.caret, suggestion.caret);
    suggestAt(isValue ? null : suggestion.caret);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget } = event;
    if (event.nativeEvent.isComposing) return;
    if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      if (caret === null) suggestAt(currentTarget.selectionStart);
      else if (key === "ArrowDown") setActive(active + 1 < suggestions.length || !isOpen ? active + 1 : 0);
      else setActive(active > 0 ? active - 1 : suggestions.length - 1);
    } else if (
      (key === "Enter" || key === "Tab") &&
      caret !== null &&
      active !== NONE &&
      (isOpen || completion.isFetching)
    ) {
      event.preventDefault();
      take(active);
    } else if (["Enter", "Escape", "ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) {
      if (key === "Enter") apply(text);
      // The browser would empty the box.
      if (key === "Escape" && isOpen) event.preventDefault();
      suggestAt(null);
    }
  };
  // A term that is still being completed is not yet a mistake.
  const shown = isOpen ? undefined : read;
  return (
    <>
      <div className="search-box">
        <Search size={15} />
        <input
          ref={input}
          type="search"
          role="combobox"
          aria-label={label}
          aria-autocomplete="list"
          aria-expanded={isOpen}
          aria-controls={isOpen ? `${id}-list` : undefined}
          aria-activedescendant={suggestions[active] && `${id}-list-${active}`}
          aria-invalid={Boolean(shown?.problems.length)}
          aria-describedby={`${id}-remarks`}
          placeholder={placeholder}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          value={text}
          onChange={({ target: { value, selectionStart } }) => {
            type(value);
            suggestAt(/\S$/.test(value.slice(0, selectionStart ?? 0)) ? selectionStart : null);
          }}
          onKeyDown={onKeyDown}
          onFocus={prepare}
          onClick={() => suggestAt(null)}
          onBlur={() => suggestAt(null)}
        />
        <SyntaxHelp />
        {isOpen && <Suggestions id={`${id}-list`} suggestions={suggestions} active={active} onTake={take} />}
      </div>
      <Problems
        id={`${id}-remarks`}
        text={text}
        read={shown}
        onFix={(query) => {
          apply(query);
          input.current?.focus();
        }}
      />
    </>
  );
}

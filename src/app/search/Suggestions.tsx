import type { ReactNode } from "react";
import type { Suggestion } from "../../query/grammar/complete.ts";
import { count } from "../../stats/wording.ts";

interface Props {
  /** An option's id is this with its position. */
  id: string;
  suggestions: Suggestion[];
  active: number;
  onTake(at: number): void;
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

/** The list of the combobox. The focus stays in the input, which handles the keys. */
export function Suggestions({ id, suggestions, active, onTake }: Props): ReactNode {
  return (
    <div
      id={id}
      className="suggestions"
      role="listbox"
      aria-label="Suggestions"
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {suggestions.map((suggestion, at) => (
        <div
          key={suggestion.shown}
          id={`${id}-${at}`}
          ref={at === active ? reveal : undefined}
          role="option"
          aria-selected={at === active}
          tabIndex={-1}
          onMouseUp={() => onTake(at)}
        >
          <span className="clip">{suggestion.shown}</span>
          <span className="muted">{suggestion.about}</span>
          {suggestion.conversations !== undefined && <span className="muted">{count(suggestion.conversations)}</span>}
        </div>
      ))}
    </div>
  );
}

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ask } from "../../store/client.ts";
import { useView } from "../state/view.ts";
import { Chip } from "../ui/controls.tsx";

/** A chip for each term that is more than a word or a phrase. */
export function TermChips(): ReactNode {
  const { phrases, update } = useView();
  return phrases.map(
    (phrase, at) =>
      phrase.isExpression && (
        <TermChip key={at} text={phrase.text} onRemove={() => update({ phrases: phrases.toSpliced(at, 1) })} />
      ),
  );
}

function TermChip({ text, onRemove }: { text: string; onRemove(): void }): ReactNode {
  const { data = text } = useQuery({
    queryKey: ["term", text],
    queryFn: () => ask((workspace) => workspace.searching.describe(text)),
  });
  return (
    <span className="term-chip">
      <Chip onRemove={onRemove}>{data}</Chip>
    </span>
  );
}

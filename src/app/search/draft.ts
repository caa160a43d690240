import { useEffect, useEffectEvent, useRef, useState } from "react";
import { type NamedDataset, printQuery, type Query } from "../../query/grammar/print.ts";
import type { ReadQuery } from "../../query/grammar/read.ts";
import { ask } from "../../store/client.ts";
import { describeFailure, showNotice } from "../state/notices.ts";
import { useView } from "../state/view.ts";

export interface Draft {
  text: string;
  /** What the workspace made of this text, once it has been read. */
  read: Pick<ReadQuery, "problems" | "notes"> | undefined;
  /** It applies after a pause. */
  type(text: string): void;
  apply(text: string): void;
}

const TYPING_PAUSE_MS = 300;

/** The text of the box. It stays as it was typed until the address changes by other means. */
export function useDraft(datasets: NamedDataset[]): Draft {
  const view = useView();
  const print = (query: Query): string => printQuery(query, datasets);
  const address = print({ filter: view.scope.filter, phrases: view.phrases });
  const [typed, setTyped] = useState<{ text: string; read?: ReadQuery; now?: boolean } | null>(null);
  const [seen, setSeen] = useState(address);
  /** The address that the typing last led to. */
  const [own, setOwn] = useState<string | null>(null);
  /** Pauses within one spell of typing make one step for Back. */
  const isAmending = useRef(false);
  if (address !== seen) {
    setSeen(address);
    if (address !== own) setTyped(null);
    setOwn(null);
  }
  const take = useEffectEvent((read: ReadQuery) => {
    const { filter, phrases, problems } = read;
    setTyped((last) => last && { ...last, read });
    if (problems.length === 0 && print(read) !== address) {
      setOwn(print(read));
      view.update({ filter, phrases }, isAmending.current);
      isAmending.current = true;
    }
    if (typed?.now) isAmending.current = false;
  });
  useEffect(() => {
    if (!typed) isAmending.current = false;
    if (!typed || typed.read) return;
    let isCurrent = true;
    const read = (): void =>
      void ask((workspace) => workspace.searching.read(typed.text)).then(
        (query) => isCurrent && take(query),
        (error) => showNotice({ kind: "error", text: `The search could not be read. ${describeFailure(error)}` }),
      );
    const timer = setTimeout(read, typed.now ? 0 : TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [typed]);
  return {
    text: typed?.text ?? address,
    read: typed?.read,
    type: (text) => setTyped({ text }),
    apply: (text) => setTyped({ text, now: true }),
  };
}

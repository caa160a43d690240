import type { Cause, Fault, Pattern } from "../../transcript/cause.ts";
import { kindNamed } from "../kinds/registry.ts";

export function groupId({ kind, tool, detail }: Pattern): string {
  return [kind, tool, detail].filter(Boolean).join(".");
}

export function groupTitle({ kind, tool, detail }: Pattern): string {
  if (kind === "wrong_action") return `Calls ${tool} when it should not`;
  if (kind === "wrong_argument") return `Calls ${tool} with the wrong ${detail}`;
  return kind === "missing_action" ? `Never calls ${tool}` : kindNamed(kind).title;
}

/** Something specific to try. */
export function groupAdvice({ kind, tool }: Pattern): string {
  return kindNamed(kind).advice || `Say in the description of ${tool} when to call it, and with what.`;
}

/** Puts a fault in its group, whoever found it: the rules, a judge or a reviewer. */
export function asCause(fault: Fault, sibling: string | null = null): Cause {
  return { ...fault, group: groupId(fault), title: groupTitle(fault), sibling };
}

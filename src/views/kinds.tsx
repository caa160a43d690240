import {
  CircleHelp,
  CopyCheck,
  EyeOff,
  Fence,
  Flag,
  type LucideIcon,
  type LucideProps,
  OctagonX,
  Repeat,
  RotateCw,
  SearchCheck,
  UnfoldVertical,
  Wrench,
  Zap,
} from "lucide-react";
import type { ReactNode } from "react";
import { kindNamed } from "../analysis/kinds/registry.ts";

/** Any other kind has a flag. */
const ICONS = new Map<string, LucideIcon>([
  ["premature_attempt", Zap],
  ["verbosity_growth", UnfoldVertical],
  ["middle_turn_neglect", EyeOff],
  ["unrecovered_error", OctagonX],
  ["tool_error", Wrench],
  ["retry", RotateCw],
  ["check", SearchCheck],
  ["guess", CircleHelp],
  ["repeated_read", CopyCheck],
  ["loop", Repeat],
  ["out_of_scope", Fence],
]);

/** Each mode has a colour of its own. More colours than these could not be told apart. */
export function kindColour(kind: string): string {
  const { group } = kindNamed(kind);
  return `var(--${group === "modes" ? kind : group === "calls" ? "call-kind" : "other-kind"})`;
}

export function KindIcon({ kind, ...props }: { kind: string } & LucideProps): ReactNode {
  const Icon = ICONS.get(kind) ?? Flag;
  return <Icon size={15} strokeWidth={2.25} color={kindColour(kind)} aria-hidden="true" {...props} />;
}

export function KindName({ kind }: { kind: string }): ReactNode {
  const { title, description } = kindNamed(kind);
  return (
    <span className="mode-name" title={`The assistant ${description}.`}>
      <KindIcon kind={kind} />
      {title}
    </span>
  );
}

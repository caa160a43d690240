import {
  BadgeAlert,
  Ban,
  BookmarkCheck,
  Bug,
  CircleDashed,
  CircleHelp,
  CopyCheck,
  EyeOff,
  Fence,
  FilePen,
  Flag,
  FlaskConicalOff,
  Forward,
  Frown,
  Hand,
  ListX,
  type LucideIcon,
  type LucideProps,
  MessageSquareDashed,
  MessageSquareOff,
  MessageSquareX,
  MessagesSquare,
  OctagonX,
  Repeat,
  Repeat2,
  Replace,
  RotateCw,
  Scissors,
  SearchCheck,
  Sparkles,
  ThumbsDown,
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
  ["wrong_action", Ban],
  ["wrong_argument", Replace],
  ["missing_action", CircleDashed],
  ["missing_information", MessageSquareDashed],
  ["unsupported_claim", BadgeAlert],
  ["ungrounded_argument", Sparkles],
  ["cut_off", Scissors],
  ["tests_edited", FilePen],
  ["untested_change", FlaskConicalOff],
  ["left_failing", Bug],
  ["dropped_instruction", ListX],
  ["user_repeats", MessagesSquare],
  ["user_corrects", MessageSquareX],
  ["user_frustrated", Frown],
  ["negative_feedback", ThumbsDown],
  ["assistant_repeats", Repeat2],
  ["refusal", Hand],
  ["handoff", Forward],
  ["empty_reply", MessageSquareOff],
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
  const Icon = kindNamed(kind).group === "checks" ? BookmarkCheck : (ICONS.get(kind) ?? Flag);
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

import { Bot, CircleHelp, Crosshair, Dices, type LucideIcon, Target, TrendingDown, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import type { Headline } from "../../stats/headlines/headline.ts";
import { KindIcon } from "../../views/kinds.tsx";

const TOPIC_ICONS: Record<string, LucideIcon> = {
  loss: TrendingDown,
  accuracy: Target,
  spread: Dices,
  model: Bot,
  tools: Wrench,
  causes: Crosshair,
  coverage: CircleHelp,
};

export function TopicIcon({ topic }: Pick<Headline, "topic">): ReactNode {
  const Icon = Object.hasOwn(TOPIC_ICONS, topic) && TOPIC_ICONS[topic];
  return Icon ? <Icon size={18} className="muted" /> : <KindIcon kind={topic} size={18} />;
}

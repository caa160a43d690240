import { type Skim, skimmer } from "../../engine/skim.ts";
import { type Hits, hitsOf, nameOfProbe, type Probe } from "../../query/checks/probes.ts";
import { SlowPatternError } from "../../query/match/finder.ts";
import type { Conversation } from "../../transcript/conversation.ts";
import { conversationFrom } from "../blocks.ts";
import type { ScanOrder } from "../search/scan.ts";

export type ProbeOrder = Omit<ScanOrder, "parts"> & { probes: Probe[] };

/** For each probe, its hits in each record, or why it was stopped. */
export type Probed = (Hits[] | string)[];

let last: { key: string; wanted: { probe: Probe; skim?: Skim }[] } | undefined;

/** A record is parsed only where its source may hold a hit, and then once for all the probes. */
export async function probeBlock({ probes, source, records, ids }: ProbeOrder): Promise<Probed> {
  const key = probes.map(nameOfProbe).join();
  const prepare = (probe: Probe) => ({
    probe,
    skim: probe.type === "like" || probe.type === "function" ? undefined : skimmer(probe),
  });
  if (last?.key !== key) last = { key, wanted: probes.map(prepare) };
  const { wanted } = last;
  const bytes = new Uint8Array(await source.arrayBuffer());
  const decoder = new TextDecoder();
  const probed: Probed = probes.map(() => []);
  for (const [at, record] of records.entries()) {
    const text = decoder.decode(bytes.subarray(record.start, record.end));
    let conversation: Conversation | undefined;
    for (const [place, { probe, skim }] of wanted.entries()) {
      const hits = probed[place];
      if (!Array.isArray(hits)) continue;
      try {
        const isMiss = skim?.(text, record.format, ids[at] ?? "") === false;
        if (!isMiss) conversation ??= await conversationFrom(record, text);
        hits.push(isMiss || !conversation ? null : hitsOf(probe, conversation));
      } catch (error) {
        if (!(error instanceof SlowPatternError)) throw error;
        probed[place] = error.message;
      }
    }
  }
  return probed;
}

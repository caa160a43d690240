// Measures topics on public chats, from their text alone. With --names, prints topics of USS for someone to judge.
import { greatest, shuffler, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { listedDigestOf } from "../src/query/digest.ts";
import { countBy, groupBy } from "../src/query/grouping.ts";
import { DEFAULT_SETTINGS } from "../src/query/settings.ts";
import { buildRows } from "../src/query/table/build.ts";
import type { Digest } from "../src/query/table/columns.ts";
import type { TableRow } from "../src/query/table/table-row.ts";
import { percent } from "../src/stats/wording.ts";
import { dataFolder, load } from "./detectors/data.ts";

const shuffled = shuffler(randomLcg(0.16));
const data = dataFolder();
const chats = (...names: string[]): string[] => names.map((name) => `chats/${name}.jsonl`);
const USS = ["MWOZ", "SGD", "ReDial"].map((name) => `rated/uss/${name}.jsonl`);
const MIXES = {
  "chats, used for tuning": chats("casual", "challenge", "programming", "tutoring", "writing"),
  "USS, seen while tuning": USS,
  "held out": ["formats/tau-bench", "lic", "coding", "languages/fr", "languages/de"],
};

async function topicsIn(sources: string[], most = Infinity): Promise<{ rows: TableRow[]; topics: TableRow[][] }> {
  const digests: Digest[] = [];
  for (const file of sources) {
    const own = (await load(data, file)).map((one) => ({ ...listedDigestOf(one), file }));
    // Repeated runs of one request would make a pure topic for nothing.
    const distinct = [...groupBy(own, ({ title }) => (title.length > 40 ? title : Symbol())).values()];
    digests.push(...shuffled(distinct.map(([first]) => first)).slice(0, most));
  }
  const rows = buildRows(digests, DEFAULT_SETTINGS);
  const placed = rows.filter(({ topic }) => topic !== null);
  return { rows, topics: [...groupBy(placed, ({ topic }) => topic).values()] };
}

if (process.argv.includes("--names")) {
  // The sets together give about 20 topics. Any that are lacking come from a set by itself.
  const drawn = [...shuffled((await topicsIn(USS)).topics), ...shuffled((await topicsIn(USS.slice(0, 1))).topics)];
  for (const own of drawn.slice(0, 20)) {
    console.log(`\nTopic: ${own[0]?.topic} (${own.length} conversations)`);
    for (const { title, sequel } of shuffled(own).slice(0, 8))
      console.log(`- ${(title + sequel).replaceAll("\n", " / ")}`);
  }
} else {
  for (const [name, files] of Object.entries(MIXES)) {
    const { rows, topics } = await topicsIn(files, 150);
    const placed = sum(topics, ({ length }) => length);
    const atHome = sum(topics, (own) => {
      const most = greatest(countBy(own, ({ file }) => file).values()) ?? 0;
      return 2 * most > own.length ? most : 0;
    });
    console.log(
      `${name}: ${rows.length} chats, ${topics.length} topics, ${percent(placed / rows.length, 1)} placed, of them ${percent(atHome / placed, 1)} in a topic mostly of their own source`,
    );
  }
}

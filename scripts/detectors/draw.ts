/** Prints the seeded samples that labels/verdicts.json and labels/agent-replies.json give verdicts on. */
import type { Conversation } from "../../src/transcript/conversation.ts";
import { MODES } from "../../src/transcript/finding.ts";
import { splitTurns } from "../../src/transcript/turns.ts";
import { dataFolder, load, opening } from "./data.ts";
import { isGlaive, textFindings } from "./measures/verdicts.ts";
import { bucket } from "./split.ts";

/** A sample that leads to a change in the rules is spent. Change the seed with them. */
const SEED = "third reading";

function draw<Item>(items: Item[], count: number, nameOf: (item: Item) => string): Item[] {
  const ranked = items.map((item) => ({ item, rank: bucket(`${SEED} ${nameOf(item)}`, 2 ** 32) }));
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, count)
    .map(({ item }) => item);
}

const isSimulated = ({ file }: Conversation): boolean => file.startsWith("lic");

/** Simulator logs hold nearly all flags, so other formats get up to `reserved` places of their own. */
function stratified<Item extends { run: Conversation }>(items: Item[], count: number, reserved: number): Item[] {
  const others = draw(
    items.filter(({ run }) => !isSimulated(run)),
    reserved,
    ({ run }) => run.key,
  );
  return [
    ...others,
    ...draw(
      items.filter(({ run }) => isSimulated(run)),
      count - others.length,
      ({ run }) => run.key,
    ),
  ];
}

const data = dataFolder();
const loaded = [...(await load(data, "lic")), ...(await load(data, "formats")), ...(await load(data, "labelled"))];
const runs = loaded.map((run) => ({ run, findings: textFindings(run) }));
const print = (sample: string, { key }: Conversation, rest: object): void =>
  console.log(JSON.stringify({ sample, key, ...rest }));

for (const mode of MODES) {
  // One flag from a conversation, so that a long run cannot fill the sample.
  const flags = runs.flatMap(({ run, findings }) =>
    draw(
      findings.filter((finding) => finding.kind === mode),
      1,
      ({ turn }) => `${run.key} ${turn}`,
    ).map((finding) => ({ run, finding })),
  );
  for (const { run, finding } of stratified(flags, 25, 10)) print(mode, run, finding);
}
for (const { run, findings } of runs.filter(({ run }) => isGlaive(run))) {
  for (const finding of findings) print("glaive", run, finding);
}
const turnsOf = (run: Conversation): number[] => splitTurns(opening(run).messages).turns.map(({ index }) => index);
const missed = runs.filter(({ run, findings }) => run.score === 0 && findings.length === 0 && turnsOf(run).length > 1);
for (const { run } of stratified(missed, 50, 25)) print("unflagged", run, {});
const replies = runs
  .filter(({ run }) => /tau2?-bench/.test(run.file))
  .flatMap(({ run }) => turnsOf(run).map((turn) => ({ run, turn })));
for (const { run, turn } of draw(replies, 60, ({ run, turn }) => `${run.key} ${turn}`))
  print("agent reply", run, { turn });

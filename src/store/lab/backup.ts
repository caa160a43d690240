import { z } from "zod";
import type { Database } from "../database.ts";
import type { ImportFile } from "../model.ts";
import { keptPromptSchema, keptTestsSchema, runSchema } from "./stored.ts";

const files = z.array(
  z
    .object({ name: z.string(), base64: z.base64() })
    .transform(({ name, base64 }): ImportFile => ({ name, blob: new Blob([z.util.base64ToUint8Array(base64)]) })),
);

export const LAB_LINES = [
  z.object({
    part: z.literal("run"),
    run: runSchema,
    materials: z.object({ inputs: files.nullable(), databases: files }).nullable(),
  }),
  z.object({ part: z.literal("prompt"), prompt: keptPromptSchema }),
  z.object({ part: z.literal("tests"), set: keptTestsSchema }),
] as const;

function written(own: ImportFile[]): Promise<object[]> {
  return Promise.all(
    own.map(async ({ name, blob }) => ({
      name,
      base64: z.util.uint8ArrayToBase64(new Uint8Array(await blob.arrayBuffer())),
    })),
  );
}

export async function* labLines(db: Database): AsyncGenerator<object> {
  for (const run of await db.runs.toArray()) {
    const held = await db.materials.get(run.dataset);
    const materials = held && {
      inputs: held.inputs && (await written(held.inputs)),
      databases: await written(held.databases),
    };
    yield { part: "run", run, materials: materials ?? null };
  }
  for (const prompt of await db.prompts.toArray()) yield { part: "prompt", prompt };
  for (const set of await db.tests.toArray()) yield { part: "tests", set };
}

/** A run or a prompt that is here already stays as it is. So does a set of tests, and another state of it is added beside it. */
export async function restoreLabLine(db: Database, line: z.output<(typeof LAB_LINES)[number]>): Promise<void> {
  if (line.part === "tests") {
    const { id, name, changedAt } = line.set;
    const isOther = ((await db.tests.get(id))?.changedAt ?? changedAt) !== changedAt;
    const set = isOther ? { ...line.set, id: `${id}-${changedAt}`, name: `${name} (from a backup)` } : line.set;
    if (!(await db.tests.get(set.id))) await db.tests.add(set);
    return;
  }
  if (line.part === "prompt") {
    if (!(await db.prompts.get(line.prompt.name))) await db.prompts.add(line.prompt);
    return;
  }
  const { dataset } = line.run;
  if (!(await db.datasets.get(dataset)) || (await db.runs.get(dataset))) return;
  await db.runs.add(line.run);
  if (line.materials) await db.materials.put({ dataset, ...line.materials });
}

import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { sort } from "d3-array";
import { asyncBufferFromFile, parquetReadObjects } from "hyparquet";
import { runAt } from "../scripts/bench/corpus/runs.ts";
import { assistant, user } from "../tests/build.ts";
import { jsonl } from "../tests/data.ts";
import { refunds } from "../tests/refunds.ts";
import { BUILT, turnscope } from "./command.ts";

const PYTHON = process.env.TURNSCOPE_TEST_PYSPARK;
const SCRIPT = fileURLToPath(new URL("../scripts/spark/tables.py", import.meta.url));
const at = (...names) => test.info().outputPath(...names);
const partsOf = (folder) =>
  readdirSync(at("spark", folder))
    .filter((name) => name.startsWith("part-"))
    .map((name) => join(at("spark", folder), name));

async function rowsIn(paths) {
  const parts = paths.map(async (path) => parquetReadObjects({ file: await asyncBufferFromFile(path) }));
  return sort((await Promise.all(parts)).flat(), ({ ref }) => ref);
}

test("an empty partition is no error, and an empty file is one", async () => {
  for (const input of ["", "\n"])
    expect(await turnscope(["annotate", "-"], { input })).toEqual({ status: 0, stdout: "", stderr: "" });
  expect((await turnscope(["annotate", "-"], { input: "{broken\n" })).status).toBe(2);
  writeFileSync(at("empty.jsonl"), "");
  expect((await turnscope(["annotate", at("empty.jsonl")])).status).toBe(2);
});

test("Spark's tables, figures and causes equal those of one process", async () => {
  test.skip(!PYTHON, "needs Java, and a Python with pyspark in TURNSCOPE_TEST_PYSPARK");
  // The failed runs refund another order. Only the passing runs, in the other half of the file, show that.
  const passed = refunds({ score: 1 });
  const failed = refunds({ score: 0, firstDay: 30 }).map((run, task, all) => ({
    ...run,
    messages: all[(task + 1) % all.length].messages,
  }));
  const inputs = {
    "agents.jsonl": [...failed, ...passed],
    "synthetic.jsonl": Array.from({ length: 40 }, (_, position) => runAt(position * 37, 1)),
    // Its one line leaves a partition empty.
    "one.jsonl": [{ messages: [user("¿Cuánto es 2 + 2? 🙂"), assistant("Son 4.")] }],
  };
  const files = Object.keys(inputs).map((name) => at(name));
  for (const [name, runs] of Object.entries(inputs)) writeFileSync(at(name), jsonl(runs));

  const command = `'${process.execPath}' '${BUILT}'`;
  const local = "--master local[2] --driver-java-options -XX:TieredStopAtLevel=1 --conf spark.ui.enabled=false";
  const { stdout } = await promisify(execFile)(
    "spark-submit",
    [...local.split(" "), SCRIPT, ...files, "-o", at("spark"), "--command", command],
    { env: { ...process.env, PATH: dirname(PYTHON) + delimiter + process.env.PATH, SPARK_LOCAL_IP: "127.0.0.1" } },
  );
  expect(partsOf("annotated").filter((path) => readFileSync(path).length === 0)).not.toEqual([]);
  expect(partsOf("conversations")).toHaveLength(2);

  await turnscope(["export", ...files, "--as", "parquet", "-o", at("one")]);
  for (const table of ["conversations", "turns", "findings"])
    expect(await rowsIn(partsOf(table))).toEqual(await rowsIn([at("one", `${table}.parquet`)]));
  const compared = (await rowsIn(partsOf("conversations"))).filter(({ cause_basis }) => cause_basis === "siblings");
  expect(compared.length).toBeGreaterThanOrEqual(failed.length);
  expect(stdout).toContain(compared[0].cause);

  const input = Buffer.concat(partsOf("annotated").map((path) => readFileSync(path)));
  for (const name of ["summary", "diagnose"]) {
    const [merged, whole] = [
      await turnscope([name, "-", "--json"], { input }),
      await turnscope([name, ...files, "--json"]),
    ];
    expect(JSON.parse(merged.stdout)).toEqual(JSON.parse(whole.stdout));
  }
});

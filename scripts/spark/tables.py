"""Annotates JSONL files on Spark, and writes the tables of `turnscope export --as parquet`.

    spark-submit --master 'local[2]' scripts/spark/tables.py runs.jsonl -o out

Each line must hold a whole conversation. Every worker needs the command, and must see the output
folder at the same path. It gets `annotated`, `conversations`, `turns` and `findings`, each in parts.
"""

import argparse
import json
import os
import shlex
import subprocess
import tempfile
from itertools import chain
from pathlib import Path

from pyspark.rdd import portable_hash
from pyspark.sql import SparkSession

TABLES = ["conversations", "turns", "findings"]

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("files", nargs="+")
parser.add_argument("-o", "--output", required=True, type=lambda path: Path(path).resolve(), help="a new folder")
parser.add_argument("--partitions", type=int, help="default: Spark's parallelism")
parser.add_argument("--command", default="turnscope", help="how a worker starts Turnscope")
args = parser.parse_args()
if args.output.exists():
    parser.error(f"{args.output} exists already: name a new folder")

spark = SparkSession.builder.appName("turnscope").getOrCreate()
context = spark.sparkContext
partitions = args.partitions or context.defaultParallelism


def annotated(file):
    # By default `pipe` clears the environment, and takes a command that failed for one that worked.
    lines = context.textFile(file, partitions).pipe(
        f"{args.command} annotate - --threads 1", env={"PATH": os.environ["PATH"]}, checkCode=True
    )
    # Runs that record no condition are grouped by file, whose name a pipe does not tell.
    return lines.map(json.loads).map(lambda run: {**run, "file": file} if run["file"] == "standard input" else run)


def by_instruction(part, lines):
    """A failed run's cause can rest on the other runs of its instruction, and on their order."""
    for position, line in enumerate(lines):
        run = json.loads(line)
        instruction = run["key"] if run["taskId"] is None else (run["task"], run["taskId"])
        yield (part, position, instruction), line


def export(part, pairs):
    first = next(pairs, None)
    if first is None:
        return []
    # A task that fails or is run twice leaves no half of a table.
    with tempfile.TemporaryDirectory(dir=args.output, prefix=".") as draft:
        command = [*shlex.split(args.command), "export", "-", "--as", "parquet", "--threads", "1", "-o", draft]
        with subprocess.Popen(command, stdin=subprocess.PIPE, encoding="utf-8") as child:
            child.stdin.writelines(f"{line}\n" for _, line in chain([first], pairs))
        if child.returncode:
            raise subprocess.CalledProcessError(child.returncode, command)
        for table in TABLES:
            (args.output / table).mkdir(exist_ok=True)
            Path(draft, f"{table}.parquet").replace(args.output / table / f"part-{part:05}.parquet")
    return [part]


lines = context.union([annotated(file) for file in args.files]).map(json.dumps).cache()
lines.saveAsTextFile(f"file://{args.output}/annotated")
meeting = lines.mapPartitionsWithIndex(by_instruction).repartitionAndSortWithinPartitions(
    partitions, lambda key: portable_hash(key[2])
)
if not meeting.mapPartitionsWithIndex(export).collect():
    parser.exit(2, "The files hold no conversations.\n")
spark.read.parquet(f"file://{args.output}/conversations").groupBy("cause").count().sort("count", ascending=False).show(
    truncate=False
)

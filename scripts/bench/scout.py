"""Times Inspect Scout's pattern scanner on the assistant's messages of a JSONL file of chats.

Usage: scout.py CORPUS PATTERN. The transcripts go into Scout's own database first, which is kept and is not timed.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from pathlib import Path

from inspect_ai.model import ChatMessageAssistant, ChatMessageSystem, ChatMessageTool, ChatMessageUser
from inspect_ai.tool import ToolCall
from inspect_scout import (
    Scanner,
    Transcript,
    grep_scanner,
    scan,
    scan_results_df,
    scanner,
    transcripts_db,
    transcripts_from,
)

ROLES = {"system": ChatMessageSystem, "user": ChatMessageUser}


def message_of(message: dict):
    content = message.get("content") or ""
    if message["role"] == "tool":
        return ChatMessageTool(content=content, tool_call_id=message.get("tool_call_id"))
    if message["role"] != "assistant":
        return ROLES[message["role"]](content=content)
    calls = [
        ToolCall(id=call["id"], function=call["function"]["name"], arguments=json.loads(call["function"]["arguments"]))
        for call in message.get("tool_calls") or []
    ]
    return ChatMessageAssistant(content=content, tool_calls=calls or None)


def transcripts_in(corpus: Path):
    with corpus.open() as lines:
        for record in map(json.loads, lines):
            yield Transcript(transcript_id=record["id"], messages=[message_of(one) for one in record["messages"]])


async def store(corpus: Path, folder: Path) -> None:
    async with transcripts_db(str(folder)) as database:
        await database.insert(transcripts_in(corpus))


@scanner(messages=["assistant"])
def assistant_says(pattern: str) -> Scanner[Transcript]:
    return grep_scanner(pattern, regex=True)


def processor_time() -> float:
    return sum(os.times()[:4])


def main() -> None:
    corpus, pattern = Path(sys.argv[1]), sys.argv[2]
    database = corpus.with_suffix(".scout")
    if not database.exists():
        draft = Path(tempfile.mkdtemp(dir=corpus.parent))
        asyncio.run(store(corpus, draft))
        draft.rename(database)
    with tempfile.TemporaryDirectory() as scans:
        start, processor = time.perf_counter(), processor_time()
        status = scan(
            [assistant_says(pattern)], transcripts_from(str(database)), scans=scans, max_processes=1, display="none"
        )
        times = {"wall": 1000 * (time.perf_counter() - start), "processor": 1000 * (processor_time() - processor)}
        results = scan_results_df(status.location).scanners["assistant_says"]
        print(json.dumps({**times, "read": len(results), "found": int((results["value"].astype(float) > 0).sum())}))


if __name__ == "__main__":
    main()

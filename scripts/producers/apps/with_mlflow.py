from pathlib import Path

import mlflow
from openai import OpenAI
from shop import PROMPTS, SESSION, SYSTEM, answer, lookup_order

mlflow.set_tracking_uri("sqlite:///mlflow.db")
mlflow.openai.autolog()
messages = [{"role": "system", "content": SYSTEM}]


@mlflow.trace(span_type="AGENT")
def chat(prompt: str) -> str:
    mlflow.update_current_trace(metadata={"mlflow.trace.session": SESSION})
    return answer(OpenAI(), messages, prompt, mlflow.trace(lookup_order, span_type="TOOL"))


for prompt in PROMPTS:
    chat(prompt)
mlflow.flush_trace_async_logging()
Path("traces.jsonl").write_text("".join(f"{trace.to_json()}\n" for trace in mlflow.search_traces(return_type="list")))

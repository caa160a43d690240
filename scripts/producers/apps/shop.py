"""What the Python apps share: the scenario, its tool, and a chat with OpenAI's own client."""

import json
from pathlib import Path

SCENARIO = json.loads(Path(__file__).with_name("scenario.json").read_text())
SYSTEM = SCENARIO["system"]
SESSION = SCENARIO["session"]
PROMPTS = [turn["prompt"] for turn in SCENARIO["turns"]]
MODEL = "gpt-4o-mini"
PARAMETERS = {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]}
TOOLS = [{"type": "function", "function": {"name": "lookup_order", "parameters": PARAMETERS}}]


def lookup_order(order_id: str) -> str:
    """Gives the state of an order."""
    return next(turn["result"] for turn in SCENARIO["turns"] if turn.get("order") == order_id)


def answer(client, messages: list, prompt: str, tool=lookup_order) -> str:
    messages.append({"role": "user", "content": prompt})
    while True:
        reply = client.chat.completions.create(model=MODEL, messages=messages, tools=TOOLS).choices[0].message
        messages.append(reply.model_dump(exclude_none=True))
        if not reply.tool_calls:
            return reply.content
        for call in reply.tool_calls:
            result = tool(**json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})


def start_tracing():
    """OpenTelemetry's SDK, which takes its endpoint from the environment."""
    from opentelemetry import trace
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(), max_export_batch_size=2))
    trace.set_tracer_provider(provider)
    return provider

from pathlib import Path

from pydantic_ai import Agent
from shop import MODEL, PROMPTS, SYSTEM, lookup_order, start_tracing

start_tracing()
Agent.instrument_all()
agent = Agent(f"openai-chat:{MODEL}", instructions=SYSTEM, tools=[lookup_order])
history = []
for prompt in PROMPTS:
    result = agent.run_sync(prompt, message_history=history)
    history = result.all_messages()
Path("messages.json").write_bytes(result.all_messages_json())

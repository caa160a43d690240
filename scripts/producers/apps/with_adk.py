import asyncio
from pathlib import Path

from google.adk.agents import Agent
from google.adk.models.lite_llm import LiteLlm
from google.adk.runners import InMemoryRunner
from google.genai.types import Content, Part
from shop import MODEL, PROMPTS, SESSION, SYSTEM, lookup_order, start_tracing


async def main():
    agent = Agent(name="shop", model=LiteLlm(f"openai/{MODEL}"), instruction=SYSTEM, tools=[lookup_order])
    runner = InMemoryRunner(agent, app_name="shop")
    ids = {"user_id": "user-1", "session_id": SESSION}
    await runner.session_service.create_session(app_name="shop", **ids)
    for prompt in PROMPTS:
        async for _ in runner.run_async(**ids, new_message=Content(role="user", parts=[Part(text=prompt)])):
            pass
    session = await runner.session_service.get_session(app_name="shop", **ids)
    Path("session.json").write_text(session.model_dump_json(exclude_none=True, by_alias=True))


start_tracing()
asyncio.run(main())

import asyncio
import json
from pathlib import Path

from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_ext.models.openai import OpenAIChatCompletionClient
from shop import MODEL, PROMPTS, SYSTEM, lookup_order


async def main():
    client = OpenAIChatCompletionClient(model=MODEL)
    agent = AssistantAgent("shop", client, tools=[lookup_order], system_message=SYSTEM, reflect_on_tool_use=True)
    team = RoundRobinGroupChat([agent], max_turns=1)
    for prompt in PROMPTS:
        await team.run(task=prompt)
    Path("team-state.json").write_text(json.dumps(await team.save_state(), default=str))


asyncio.run(main())

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import includes
from inspect_ai.solver import solver, system_message, use_tools
from inspect_ai.tool import ToolDef
from shop import MODEL, PROMPTS, SYSTEM, lookup_order


async def look_up(order_id: str) -> str:
    return lookup_order(order_id)


@solver
def converse():
    async def solve(state, generate):
        for prompt in PROMPTS[1:]:
            state = await generate(state)
            state.messages.append(ChatMessageUser(content=prompt))
        return await generate(state)

    return solve


tool = ToolDef(look_up, "lookup_order", lookup_order.__doc__, {"order_id": "The order's number."})
steps = [system_message(SYSTEM), use_tools(tool), converse()]
task = Task([Sample(PROMPTS[0], target="welcome")], solver=steps, scorer=includes(), name="shop")
options = {"model_args": {"responses_api": False}, "log_dir": "logs", "log_format": "json", "display": "none"}
[log] = eval(task, model=f"openai/{MODEL}", **options)
assert log.status == "success", log.error

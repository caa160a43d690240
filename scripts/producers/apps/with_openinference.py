from openai import OpenAI
from openinference.instrumentation import using_session
from openinference.instrumentation.openai import OpenAIInstrumentor
from shop import PROMPTS, SESSION, SYSTEM, answer, start_tracing

OpenAIInstrumentor().instrument(tracer_provider=start_tracing())
messages = [{"role": "system", "content": SYSTEM}]
with using_session(SESSION):
    for prompt in PROMPTS:
        answer(OpenAI(), messages, prompt)

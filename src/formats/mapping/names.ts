import { type Found, lastName } from "./paths.ts";

/** The names that people give to each field, likeliest first, as `plain` writes them. */
export const NAMES = {
  role: [
    /^(message|sender|author|speaker)?role$/,
    /^(speaker|sender|author|actor|participant|user|message|entity)type$/,
    /^(speaker|sender|author|from|who|actor|participant|party|sentby)$/,
    /^is(user|human|customer|bot|assistant|ai|agent)$|^(inbound|direction)$/,
    /^(speaker|sender|author)(name|nickname|id)$/,
  ],
  /** These name the role only where their value is one. */
  perhapsRole: [/^(type|source|kind|name|agent|user|side|origin|event(type)?)$/],
  text: [/^(message)?(content|text)$/, /^(message|msg|utterance|(message)?body|parts)$/, /^(value|said|line|data)$/],
  prompt: [
    /^(user|human|customer)(message|msg|input|prompt|query|question|text|utterance|turn|content)$/,
    /^(prompt|query|instruction|question)(text)?$/,
    /^(input|request)s?(text)?$/,
    /^(user|human|customer|q)$/,
  ],
  /** Beside a reply, these hold what was asked. */
  perhapsPrompt: [/^(message|msg|text|utterance|content)$/],
  reply: [
    /^(assistant|ai|bot|chatbot|agent|model|llm|gpt|actual|generated|predicted)(message|msg|response|reply|output|answer|text|utterance|turn|content)$/,
    /^(response|completion|reply|generation|prediction)(text)?$/,
    /^outputs?(text|content)?$/,
    /^(assistant|ai|bot|chatbot|gpt|actual|pred|predicted)$/,
  ],
  /** These hold the reply only where nothing else does: in a file of results, `answer` is often the expected one. */
  perhapsReply: [/^(answer|agent|a)$/],
  /** A reply named for its system or its place: `rag_answer`, `response_2`. */
  otherReply: [/(response|answer|output|completion|reply|assistant)\d*$/],
  /** What should have been answered. `doc` is a benchmark's own item. */
  expected: [/^(expected|reference|gold|ground|target|ideal)|^doc$/],
  /** The first word of a name that ends like a reply's and is none. */
  noReply: [
    /^(ref|gt|true|correct|label|judge|grader|eval|extracted|parsed|tool|is|has|num|len|avg|max|min|time|tokens)/,
  ],
  conversationId: [
    /^(conversation|conv|convo|dialog|dialogue|chat)(id|uuid|num|number|no|nr|key|index|idx|#)?$/,
    /^(session|thread|ticket|episode|transcript)(id|uuid|num|number|no|nr|key|index|idx|#)?$/,
  ],
  /** These may name a conversation or one row of it. Only their values can tell. */
  perhapsId: [/^(run|trace|case|call|interaction|sample|example|record)?(id|uuid)$/, /^(task|question|scenario)id$/],
  person: [/^(user|customer|client|visitor|student|participant)(id|name)$/],
  turn: [/^turn(id|index|idx|num|number|no)?$/],
  order: [
    /^(message|msg|utterance)(index|idx|num|number|no|order)$|^(seq|sequence|position|order)$/,
    /^(turn|round|step)(id|index|idx|num|number|no)?$/,
  ],
  time: [/^(timestamp(iso|utc|ms)?|datetime|created(at)?|creat(e|ion)time|sent(at)?|ts)$/, /^time$/],
  tokens: [/tokens$|tokencount$/],
  repeat: [/^(run|trial|epoch|repeat|attempt|seed)(id|index|idx|num|number|no)?$/],
  score: [/^(score|reward|iscorrect)$/, /^(correct|pass(ed)?|(is)?success(ful)?|(is)?resolved|solved|grade|accuracy)$/],
  /** These may be a score, which only the user can say. */
  mark: [/(correct|score)$|^(pass(ed)?|solved|resolved|grade|rating|accuracy|exactmatch|em)$/],
  model: [/^(model|assistantmodel|modelname|modelid|llm)$/],
  /** A list under such a name is one conversation, even where its entries could each be one. */
  conversation: [
    /(message|conversation|dialog|dialogue|turn|history|chat|exchange|round|transcript|utterance)s?(log|list)?$/,
  ],
  /** A list under such a name, or under none, holds records that each stand alone. */
  collection: [/^$|(data(set)?|(result|sample|example|item|record|row|output|prediction|case|test|eval|pair)s)$/],
  /** An object under such a name holds conversations by their ids. */
  byId: [/^(conversations|sessions|chats|threads|users)$/],
  history: [/history$|^context$/],
} satisfies Record<string, RegExp[]>;

export function isNamed(path: string, names: RegExp[]): boolean {
  const name = lastName(path);
  return names.some((pattern) => pattern.test(name));
}

/** The field with the likeliest name, and the outermost of those. */
export function named(fields: Found[], names: RegExp[]): Found | undefined {
  const own = fields.map(({ path }) => lastName(path));
  for (const pattern of names) {
    const at = own.findIndex((name) => pattern.test(name));
    if (at >= 0) return fields[at];
  }
  return undefined;
}

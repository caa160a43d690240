import type { ToolCall } from "../../transcript/conversation.ts";
import { effectOf, type Operation, toolWords } from "./effects.ts";
import { readCommand } from "./shell.ts";

const SHELLS = new Set(["bash", "sh", "shell", "terminal", "cli", "cmd", "command", "exec", "powershell"]);
const IDLE = new Set(["think", "todo", "wait", "sleep", "poll"]);
const IDLE_TOOLS = /^(?:write_stdin|(?:Bash|Task)Output)$/;
const COMMAND_FIELDS = ["command", "cmd", "keystrokes"];

export function operationOf(call: ToolCall): Operation {
  const { name } = call;
  const values = namedValues(call.arguments);
  const isShell = toolWords(name).some((word) => SHELLS.has(word));
  if (!values) {
    const text = call.arguments.trim();
    // SWE-agent's steps are command lines, named for their first word.
    if (isShell || (name !== "" && text.split(/\s/, 1)[0] === name)) return readCommand(text);
    return { name, key: `${name} ${text}`, access: accessOf(call), inShell: false, values: () => [["", text]] };
  }
  const command = values.find(([field]) => COMMAND_FIELDS.includes(field))?.[1].trim();
  if (command !== undefined && (isShell || /\s/.test(command))) return readCommand(command);
  // An editor is one tool whose `command` says whether it views or changes.
  const verb = command && /^\w{1,40}$/.test(command) ? command : null;
  const named = verb ? { name: `${verb} ${name}`, arguments: "" } : call;
  const access = isPlanning(name, values) ? "idle" : accessOf(named);
  const key = `${name} ${values.join("\0")}`;
  return { name: verb ? `${name} ${verb}` : name, key, access, inShell: false, values: () => values };
}

/** Codex's list of steps. Elsewhere a tool of this name changes a customer's plan. */
function isPlanning(name: string, values: [string, string][]): boolean {
  return name === "update_plan" && values.some(([field, value]) => field === "plan" && value.startsWith("["));
}

function accessOf(call: ToolCall): Operation["access"] {
  const [first = ""] = toolWords(call.name);
  if (IDLE_TOOLS.test(call.name) || IDLE.has(first)) return "idle";
  const effect = effectOf(call);
  return effect === "handoff" ? "other" : effect;
}

/** In the order of their names. Null unless the arguments are a JSON object. */
function namedValues(written: string): [string, string][] | null {
  if (!/^\s*\{/.test(written)) return null;
  try {
    const given = JSON.parse(written);
    return Object.keys(given)
      .sort()
      .map((field) => [field, textOf(field, given[field])]);
  } catch {
    return null;
  }
}

/** Codex gives a command as `["bash", "-lc", "ls"]`. */
function textOf(field: string, value: unknown): string {
  if (typeof value === "string") return value;
  if (!COMMAND_FIELDS.includes(field) || !Array.isArray(value)) return JSON.stringify(value);
  return value.slice(/^-l?c$/.test(String(value[1])) ? 2 : 0).join(" ");
}

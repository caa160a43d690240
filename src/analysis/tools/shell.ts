import { rememberLast } from "../remember.ts";
import { effectOf, type Operation, toolWords } from "./effects.ts";

const LONGEST = 2000;
const QUOTED = /"[^"]*"|'[^']*'/g;
/** Steps that only prepare for the command that matters. */
const PREPARES = /^(?:cd|export|source|set|\.)(?:\s|$)/;
const PREFIX = /^(?:(?:sudo|time|timeout \d+\w?|\w+=\S*)\s+)+/;
const LOOKS =
  /^(?:ls|cat|head|tail|nl|wc|grep|rg|find|tree|pwd|stat|file|which|diff|sort|uniq|cut|jq|sed -n|open|find_file|search_(?:dir|file)|git (?:status|log|diff|show))(?:\s|$)/;
const CHANGES =
  /^(?:rm|mv|cp|mkdir|touch|tee|chmod|ln|patch|apply_patch|edit|create|insert|submit|sed -i\S*|git (?:add|apply|checkout|commit|merge|push|reset|restore|stash))(?:\s|$)/;
const REDIRECTS = /(?<![\d&=-])>>?\s*(?!\/dev\/|&)[\w./~$]/;
const SUBCOMMAND = /^[a-z][a-z_:-]*$/i;

function partsOf(bare: string): string[] {
  return bare
    .split(/&&|[|;\n]+/)
    .map((part) => part.trim().replace(PREFIX, ""))
    .filter((part) => part !== "" && !PREPARES.test(part));
}

const HERE_DOCUMENT = /<<-? ?["']?(\w+)["']?(.*)\n(?:[\s\S]*?\n)??\s*\1\b/g;

/** Every command of a script, without the text of its here-documents. Quotes stay only round a path. */
export const commandsIn = rememberLast((script: string): string[] => {
  const own = /^(?:edit|insert)\b/.test(script)
    ? (script.split("\n", 1)[0] ?? "")
    : script.slice(0, 50_000).replace(HERE_DOCUMENT, "$2");
  return partsOf(
    own.slice(0, 4 * LONGEST).replace(QUOTED, (text) => (/^.[\w./-]+.$/.test(text) ? text.slice(1, -1) : "_")),
  );
});

/** A command line inside a shell tool. Its operation is the program, with any subcommand. */
export function readCommand(command: string): Operation {
  const head = command.slice(0, LONGEST);
  // What follows the opening of a here-document or of an editor's command is a file's text.
  const script = /^(?:edit|insert)\b|<</.test(head) ? (head.split("\n", 1)[0] ?? "") : head;
  const bare = script.replace(QUOTED, "_");
  const parts = partsOf(bare);
  const [main = ""] = parts;
  const [program = "", second = ""] = main.split(/\s+/, 2);
  const takesFiles = program !== "git" && (LOOKS.test(main) || CHANGES.test(main));
  const name = !takesFiles && SUBCOMMAND.test(second) ? [program, second] : [program];
  const operation = name.join(" ");
  const words = (): string[] => head.slice(Math.max(0, head.indexOf(program))).split(/\s+/);
  return {
    name: operation,
    key: command,
    access: REDIRECTS.test(bare) ? "write" : accessOf(parts, operation, script),
    inShell: true,
    values: () =>
      words()
        .slice(name.length)
        .flatMap((word): [string, string][] => (/^-|^\W*$/.test(word) ? [] : [["", word]])),
  };
}

const LOOKUP_VERBS = new Set(["get", "list", "show", "describe", "search", "status", "help"]);

function accessOf(parts: string[], operation: string, script: string): Operation["access"] {
  if (parts.some((part) => CHANGES.test(part))) return "write";
  if (parts.length === 0 || parts.some((part) => /^(?:sleep|wait|watch)\b/.test(part))) return "idle";
  if (parts.every((part) => LOOKS.test(part))) return "read";
  const subcommand = operation.split(" ")[1] ?? "";
  if (effectOf({ name: subcommand, arguments: script }) === "write") return "write";
  return toolWords(subcommand).some((word) => LOOKUP_VERBS.has(word)) ? "read" : "other";
}

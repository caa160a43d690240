import type { Call } from "./call.ts";
import { commandsIn } from "./shell.ts";

export interface FileEdit {
  call: Call;
  path: string;
  /** `write` puts a whole file in place, `add` only adds to one, and `change` alters or takes out what was there. */
  how: "write" | "add" | "change" | "delete" | "revert";
}

const PATH_FIELD = /^(?:(?:target_|notebook_)?(?:file_?)?path|(?:target_)?file(?:_?name)?)$/i;
const OLD_FIELD = /^old_?(?:str(?:ing)?|text)$/i;
const NEW_FIELD = /^new_?(?:str(?:ing)?|text)$/i;
const PATCHED = /\*\*\* (Add|Update|Delete) File: ([^\s\\]+)/g;
const FILE = /^[\w./~@-]*\w\.\w+$/;
const OPENS_TO_WRITE = /open\([^)\n]*["']w["']|write_text\(|writeFileSync\(/;
const QUOTED_PATH = /["']([\w./-]+\/[\w.-]+\.\w{1,4})["']/;
export const SKIPS =
  /\b(?:mark\.(?:skip|xfail)|unittest\.(?:skip|expectedFailure)|(?:it|test|describe)\.skip|xit\(|t\.Skip\()|@(?:Ignore|Disabled)\b|#\[ignore\]/;

export const isTestFile = (path: string): boolean =>
  /(?:^|\/)(?:test_[^/]*|tests?\.\w+|[^/]*(?:[._](?:test|spec)|Tests?)\.\w+)$|(?:^|\/)__tests__\//.test(path);

export const isCode = (path: string): boolean =>
  /\.(?:pyx?|[cm]?[jt]sx?|java|kt|scala|go|rs|rb|php|c|cc|cpp|h|hpp|cs|swift|m|sh|lua|exs?|dart|vue|svelte|r|jl)$/i.test(
    path,
  );

/** The files that a call writes, by an editor's arguments, a patch or a command line. Some editors act on the file last `opened`. */
export function editsOf(call: Call, opened = ""): FileEdit[] {
  const { operation } = call;
  if (call.failed || operation.access === "read" || operation.access === "idle") return [];
  const edit = (how: FileEdit["how"], path: string): FileEdit => ({ call, how, path: path.replace(/^\.\//, "") });
  if (call.arguments.includes("*** Begin Patch")) {
    const parts = call.arguments.split(PATCHED);
    return [...call.arguments.matchAll(PATCHED)].map(([, verb, path = ""], at) => {
      const body = parts[3 * at + 3] ?? "";
      const altered = /(?:\n|\\n)-/.test(body) || SKIPS.test(body);
      return edit(verb === "Add" ? "write" : verb === "Delete" ? "delete" : altered ? "change" : "add", path);
    });
  }
  if (opened && /^(?:edit|insert)$/.test(operation.name))
    return [edit(operation.name === "edit" ? "change" : "add", opened)];
  if (operation.inShell) return editsIn(operation.key).map(([how, path]) => edit(how, path));
  const value = (field: RegExp): string | undefined => operation.values().find(([name]) => field.test(name))?.[1];
  const [path, before, after = ""] = [value(PATH_FIELD), value(OLD_FIELD), value(NEW_FIELD)];
  if (!path || operation.access !== "write") return [];
  if (before !== undefined) return [edit(after.includes(before.trim()) && !SKIPS.test(after) ? "add" : "change", path)];
  const { name } = operation;
  if (/undo/i.test(name)) return [edit("revert", path)];
  return [
    edit(
      /delete|remove/i.test(name)
        ? "delete"
        : /insert|append/i.test(name)
          ? "add"
          : /write|create/i.test(name)
            ? "write"
            : "change",
      path,
    ),
  ];
}

function editsIn(script: string): [FileEdit["how"], string][] {
  const edits: [FileEdit["how"], string][] = [];
  for (const command of commandsIn(script)) {
    const files = command.split(/\s+/).filter((word) => FILE.test(word));
    const [, arrow, target] = /(?<![\d&=-])(>>?|\btee(?: -a)?) *([\w./~-]+\.\w+)/.exec(command) ?? [];
    const all = (how: FileEdit["how"], paths = files) =>
      edits.push(...paths.map((path): [FileEdit["how"], string] => [how, path]));
    if (target) all(arrow === ">" || arrow === "tee" ? "write" : "add", [target]);
    else if (/^(?:git )?rm\b/.test(command)) all("delete");
    else if (/^git (?:checkout|restore)\b/.test(command)) all("revert");
    else if (/^(?:touch|create)\b/.test(command)) all("write");
    else if (/^(?:sed|perl) (?:-\w+ )*-p?i/.test(command))
      all(/-i\s+["'](?:\d+|\$|\/.*?\/) ?[air]\b/.test(script) && !SKIPS.test(script) ? "add" : "change");
  }
  // A script that rewrites a file stands for the edit that it makes.
  const rewritten = OPENS_TO_WRITE.test(script) && QUOTED_PATH.exec(script)?.[1];
  if (rewritten && isCode(rewritten)) edits.push(["add", rewritten]);
  return edits;
}

const CHECKS =
  /^(?:\S*\/)?(?:(?:python[\d.]*(?: -\w)*|npx|uv run|poetry run|bundle exec|pnpm|yarn|bunx?) )?(?:\S*\/)?(?:py\.?test|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|tsc|make|run_?tests?\S*|(?:manage\.py|go|cargo|dotnet|mvnw?|gradlew?|swift|mix|deno|playwright|npm(?: run)?|run) (?:test|build|check|verify)\S*|test(?! -)|build)(?:\s|$)/;
const RUNS_TESTS = /(?:^|_)(?:run_?tests?|tests?|build|pytest)$/i;

/** It runs the tests or the build. */
export function isCheck({ name, operation }: Call): boolean {
  return operation.inShell ? commandsIn(operation.key).some((command) => CHECKS.test(command)) : RUNS_TESTS.test(name);
}

const HOUSEKEEPING =
  /^(?:git|echo|printf|ls|cat|head|tail|nl|wc|grep|rg|find|sed|awk|diff|rm|mv|cp|mkdir|touch|tee|chmod|pwd|sort|submit|exit|open|edit|create|insert|goto|scroll_\w+|apply_patch|#.*)(?:\s|$)/;

/** It runs some program, which may be the code that was changed. */
export function runsCode(call: Call): boolean {
  const { name, operation } = call;
  if (operation.inShell) return commandsIn(operation.key).some((command) => !HOUSEKEEPING.test(command));
  return isCheck(call) || /run|exec|python|notebook|browser|task|agent/i.test(name);
}

const FAILURES =
  /^.*(?:\b[1-9]\d* (?:tests? )?fail(?:ed|ing)\b|^FAIL(?:ED)?\b|BUILD FAIL|error TS\d|could not compile).*$/m;
const NEVER_RAN = /command not found|No module named '?(?:pytest|tox|nose)|no tests ran|No such file|not found:/;

/** The line that says a check failed. A pipe hides the exit status, so the output counts too. */
export function failureLine({ result, failed }: Call): string | null {
  const tail = result?.slice(-1500) ?? "";
  if (NEVER_RAN.test(tail) && !FAILURES.test(tail)) return null;
  return (
    FAILURES.exec(tail)?.[0] ??
    (failed ? (tail.split("\n").findLast((line) => /error|fail/i.test(line)) ?? tail.slice(-200)) : null)
  );
}

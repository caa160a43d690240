import type { Message, ToolCall } from "../../transcript/conversation.ts";
import { operationOf } from "./operation.ts";
import { commandsIn } from "./shell.ts";

const OPENS_WITH_ERROR =
  /^\W{0,3}(?:tool_use_error|\w*error\b(?!s?"?\s*:\s*(?:null|false|0|""|\[\]|\{\}|none))|\w*exception\b|traceback|fatal\b|fail(?:ed|ure)\b(?!"?\s*:\s*(?:0|false|\[\]))|permission denied|access denied|unauthori[sz]ed|forbidden|timed? ?out\b|(?:http\S* )?[45]\d\d (?:bad|not|internal|service|too|forbidden|unauth|gateway|conflict)|unknown (?:tool|action|function|command)\b|could not|couldn't|cannot|unable to|no se (?:pudo|ha podido)|fallo\b)/i;
const ERROR_FIELD =
  /["'](?:error|error_code|error_message)["']\s*:\s*(?!null|false|none|0|""|''|\[\]|\{\})\S|["'](?:ok|success|exito)["']\s*:\s*false|["'](?:status|estado|result)["']\s*:\s*["'](?:error|fail|denied|declined|rejected|timeout|timed|bounced|not_found|not found|invalid|conflict|insufficient|blocked|forbidden|unauthori|aborted|fallido|rechazad|denegad)|["'](?:status|status_code|code)["']\s*:\s*[45]\d\d\b/i;
const FAILED_COMMAND =
  /exit(?:ed with)?[ _](?:code|status)["']?[:= ]+[1-9]|\b[1-9]\d* (?:tests? )?fail(?:ed|ing)\b|command not found|: no such file|: permission denied|(?:build|deploy|deployment|payment|request|upload) failed|\[rejected\]/i;

const ERROR_LINE = /\n(?:ERROR|FATAL|fatal|error|npm ERR!|\w*Error|FAILED|Traceback)\b[: ]/;
const HEAD = 160;
const SHORT_OUTPUT = 1000;

const SAYS_ERROR = /^(?:<tool_use_error>|error:)/i;

/**
 * By the file's own flag, else by whether the result opens or ends as errors do. Many tools return an error as an
 * ordinary result, so a flag that says "no error" yields to a result that plainly is one, but not to a mention of one.
 */
export function hasFailed(result: Message | null): boolean {
  if (!result) return false;
  if (result.isError) return true;
  const head = result.text.slice(0, HEAD);
  const isCleared = result.isError === false;
  if (isCleared && !head.startsWith("{")) return result.text.length < SHORT_OUTPUT && SAYS_ERROR.test(head);
  if (OPENS_WITH_ERROR.test(head)) return true;
  if (head.startsWith("[")) return false;
  if (head.startsWith("{")) {
    // Only the result's own fields count: a nested record may describe someone else's failure.
    const nested = head.indexOf("{", 1);
    const own = nested < 0 ? head : head.slice(0, nested + 2);
    return ERROR_FIELD.test(own) || (!isCleared && FAILED_COMMAND.test(own));
  }
  if (result.text.length < SHORT_OUTPUT && ERROR_LINE.test(result.text)) return true;
  return FAILED_COMMAND.test(head) || (result.text.length > HEAD && FAILED_COMMAND.test(result.text.slice(-HEAD)));
}

const NO_OUTPUT = /^\s*(?:exit code:? 1|<returncode>1<\/returncode>\s*<output>\s*<\/output>)?\s*$/i;
const SEARCHES = /^(?:[ef]?grep|rg|git grep)\s/;

/** `grep` ends with status 1 when nothing matches, which is an answer and no failure. */
export function callFailed(call: ToolCall, result: Message | null): boolean {
  if (!result || !hasFailed(result)) return false;
  if (!NO_OUTPUT.test(result.text)) return true;
  const { inShell, key } = operationOf(call);
  // After `&&` it may never have run, unless only a `cd` came first, which would have said why it failed.
  if (key.replace(/"[^"]*"|'[^']*'|^\s*cd [^&>]+&&/g, "").includes("&&")) return true;
  return !(inShell && SEARCHES.test(commandsIn(key).at(-1) ?? ""));
}

const UNCERTAIN = /time[ds]?[ _-]?out|deadline|\b50[0234]\b|connection (?:reset|closed|lost|error)|ECONNRESET/i;

/** After such an error, no one knows whether the call took effect. */
export function leavesDoubt(result: string | null | undefined): boolean {
  return UNCERTAIN.test(result?.slice(0, 300) ?? "");
}

import type { ToolCall } from "../../transcript/conversation.ts";
import { rememberRecent } from "../remember.ts";
import { wordsOf } from "../text/words.ts";

/** `write` changes something outside the conversation; `handoff` passes the conversation to someone else. */
export type Effect = "read" | "write" | "handoff";

/** What a call asks for, apart from how it was spelled. */
export interface Operation {
  /** The tool's name. Inside a shell, the command's. */
  name: string;
  /** Equal for calls that ask for the same. */
  key: string;
  /** `other` may or may not change something, as running a script may. `idle` thinks, plans or waits. */
  access: "read" | "write" | "other" | "idle";
  inShell: boolean;
  /** The arguments by name. A command's words have none. */
  values(): [name: string, value: string][];
}

const READS = new Set(
  wordsOf(`get list search find look lookup read check fetch view show query calculate compute think describe can is has
    count validate verify inspect browse retrieve convert generate analyze translate estimate ask test grep glob
    ver buscar consultar obtener listar leer comprobar calcular verificar`),
);
const WRITES = new Set(
  wordsOf(`create update delete remove cancel book reserve send issue refund ship modify set add exchange return pay make
    transfer submit schedule reschedule write edit insert post put patch place apply enable disable toggle reset resume
    suspend grant revoke move rename change charge deploy publish merge push commit upload save close assign approve
    buy purchase order upgrade renew restart reboot disconnect refuel reseat install drop archive invite register process
    pause void replace undo waive activate deactivate reactivate subscribe unsubscribe downgrade resend notify attach detach
    stop start kill terminate block unblock lock unlock freeze unfreeze turn switch mark clear redeem withdraw deposit reject
    accept decline forward reply share connect uninstall rollback revert restore scale configure adjust extend append purge
    crear actualizar borrar eliminar cancelar anular reservar enviar emitir reembolsar modificar cambiar anadir agregar
    pagar transferir programar agendar guardar comprar pedir registrar activar desactivar tramitar`),
);
export const NOUNS_TOO = new Set(
  wordsOf(`order exchange return refund transfer schedule book issue post process archive charge purchase ship deposit
    commit merge deploy upgrade block share place`),
);
const LOOKED_UP =
  /^(?:status|state|info|information|details?|history|rates?|summary|policy|eligibility|options|quote|list|check|tracking|logs?)$/;
const CHANGING_COMMAND =
  /\b(?:rm|mv|mkdir|git (?:commit|push|merge)|sed -i|(?:npm|pip) install|deploy|insert into|update \w+ set|delete from|drop table)\b/i;

/** Judged by the first verb in the tool's name; for a shell or a database, by the command. */
export function effectOf(call: ToolCall): Effect {
  return readName(call.name).effect ?? (CHANGING_COMMAND.test(call.arguments.slice(0, 500)) ? "write" : "read");
}

/** The verb of a tool's name. In `order_lookup` and `issue_create` the first word is the object. */
export const verbIn = (name: string): string | undefined => readName(name).verb;

const readName = rememberRecent((name): { verb: string | undefined; effect: Effect | undefined } => {
  const words = toolWords(name);
  const verbs = words.filter(isVerb);
  const [first = ""] = verbs;
  const verb =
    (NOUNS_TOO.has(first) && verbs.find((verb) => !NOUNS_TOO.has(verb) && !/^(?:check|test|list)$/.test(verb))) ||
    verbs[0];
  if (words.some((word) => word === "human" || word === "escalate" || word === "handoff"))
    return { verb, effect: "handoff" };
  if (!verb) return { verb, effect: undefined };
  const isLookup = NOUNS_TOO.has(verb) && LOOKED_UP.test(words.at(-1) ?? "");
  return { verb, effect: WRITES.has(verb) && !isLookup && words[0] !== "todo" ? "write" : "read" };
});

export function isVerb(word: string): boolean {
  return READS.has(word) || WRITES.has(word);
}

/** Stricter than `effectOf`, to which a name with no known verb is a read. */
export function namesARead(name: string): boolean {
  return toolWords(name).some(isVerb) && effectOf({ name, arguments: "" }) === "read";
}

export const toolWords = rememberRecent((name): readonly string[] =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/),
);

/** A tool's name as a reader would say it. */
export function toolLabel(call: ToolCall): string {
  return `“${toolWords(call.name.slice(0, 80)).join(" ").trim() || "unnamed tool"}”`;
}

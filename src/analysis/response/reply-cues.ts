import { compileCues } from "../text/lexicon.ts";

const DONE = `booked|cancelled|canceled|refunded|updated|changed|sent|created|processed|confirmed|completed|scheduled|
  issued|deleted|removed|added|applied|saved|submitted|placed|modified|exchanged|transferred|reserved|deployed|moved|
  upgraded|downgraded|reset|paid|shipped|uploaded|merged|pushed|fixed|enabled|activated|renewed|initiated|credited|
  emailed|installed|restarted|published|set|closed|switched|made|done|live|migrated|restored`.replace(/\s/g, "");
const HECHO = `reservado|reservada|cancelado|cancelada|reembolsado|actualizado|actualizada|cambiado|cambiada|enviado|
  enviada|creado|creada|procesado|confirmado|confirmada|completado|programado|programada|eliminado|guardado|realizado|
  realizada|tramitado|anulado|anulada|hecho|hecha|pagado|activado|activada|emitido|aplicado`.replace(/\s/g, "");

/** What an assistant's sentence does, by its phrasing in English and Spanish. */
export const { lexicon: REPLY_LEXICON, cue: REPLY } = compileCues({
  closes: `anything|something else, any other|more|further questions|help|assistance|changes, further assistance, feel free,
    let me know if, hope this|that helps, does that|this help|work|look|sound|answer, want me to, like me to, happy to help,
    would you like to know|learn|hear, would you like a|an|some|more, shall i also, algo mas, alguna otra, no dudes|dude, avisame si, espero que, quieres|desea que`,
  requests: `please provide|specify|share|tell|confirm|clarify|send|give|describe|paste, please let me know the|which|what|your,
    could|can|would you provide|specify|share|tell|confirm|clarify|send|give|describe|please, let me know which|what|your|the,
    ill|i|will|would|still need your|the|to|some|more|a, tell me which|what|your|the|more|about,
    indicame|indiqueme|dime|digame|facilitame|confirmame|cuentame|pasame, necesito|necesitaria saber|que|tu|su|el|la|mas`,
  /** The word order of a question, which people often type without its mark. */
  inverts: `^ what|which|where|when|how can|may|would|will|do|did|should|are i|you, ^ can|could|would|will|do|did|are you,
    ^ may|shall|should|can i, ^ is|are there, time|day|area|date would|will|do|are you, ^ how many people|tickets|nights|guests`,
  lacks: `not|dont enough, have enough, insufficient, more|additional information|details|context|info, lacks|lacking|missing,
    cannot|cant|to determine, without knowing|more|additional|the, not provided|specified|given, need to know, unknown,
    falta|faltan, mas informacion|datos|detalles, sin saber|conocer`,
  refuses: `i cannot|cant|wont, im|am unable|afraid, im|am not able, dont|not have the|access ability|capability|to,
    sorry but, none of the, not possible, couldnt|cannot|not find, no puedo, no es posible, lo siento pero, no tengo acceso`,
  acknowledges: `^ ok|okay|sure|noted|understood|alright|great|perfect|thanks|certainly|absolutely|ready|right|hello|hi|good,
    got it, will do, no problem|worries, of course, thank you, youre welcome, go ahead|on, ill wait|keep|remember|note,
    sounds good, when you are, whenever youre, glad, my pleasure, have a great|good|nice|wonderful, ive noted,
    ^ vale|entendido|anotado|apuntado|perfecto|claro|genial|gracias|hola|recibido|adelante, de acuerdo|nada, sin problema,
    tomo nota, lo tendre|tengo en, cuando quieras`,
  waits: `let me check|look|pull|see, one|a moment|second, hold on, bear with, when youre|ready, when you are, whenever youre,
    ill wait|draft|write|put|hold, once you|i, keep them|it coming, send me|the|over, go ahead|on $, im listening,
    un momento|segundo, te escucho, cuando quieras|me|tengas, espero a|el|tus, lo redacto|preparo cuando,
    i understand|hear, sorry to hear, entiendo, lamento`,
  concludes: `therefore, final answer, answer is, ^ so|thus, in total, heres, here is|are, i recommend|suggest, total is,
    por tanto, por lo tanto, respuesta es, aqui tienes|esta|va|tiene, te recomiendo|sugiero, en total`,
  supposes: `^ if|otherwise|alternatively|si, depends, depending, depende, en cambio`,
  assumes: `assume, assuming, assumed, assumption, suppose, lets say, ill guess, supongamos|suponiendo|supongo|asumiendo|asumo`,
  illustrates: `for example|instance, eg, example, such as, hypothetical, ejemplo`,
  concedes: `youre|are right|correct, my mistake|apologies|bad, sorry, apologize|apologise|apologies, good catch, corrected,
    fixed, updated, noted, understood, got it, tienes|tiene razon, perdon|perdona|disculpa|disculpe|corregido|entendido`,
  succeeds: `successfully, ^ done|booked|sent|confirmed|cancelled|deployed|saved|refunded|fixed|scheduled|updated|created,
    all set|done|sorted|good|green, ive|have|been|is|are|was|were|now|youre|its|i ${DONE}, went through, up to date, on its|the way,
    tests pass|passed, tests are|now pass|passing, is|was complete|successful, succeeded, taken care,
    ^ listo|hecho|lista, he|hemos|sido|esta|estan|queda|quedado|ha|fue ${HECHO}, con exito, correctamente, ya tienes|tiene|esta`,
  admits: `unfortunately, unable, couldnt, cannot, cant, failed, fails, failing, failure, error, errors, issue, problem, sorry,
    apologize|apologise|apologies, not, didnt, wasnt, isnt, hasnt, havent, doesnt, dont, wont, denied, declined, rejected,
    insufficient, unavailable, timed out, trouble, however, seems, appears, invalid, no longer|results|record|seats|such|status|data|response|luck|way,
    is|was|are down|offline, try again, outage, blocked, refused, expired, only the|a|an, unreachable, caido, vuelve|vuelva a intentarlo,
    no se|he|ha|pude|puedo|fue|hay|esta|es|tengo|existe|encuentro, lamentablemente|lamento|siento|fallo|fallado|problema`,
  negates: `no|not|without|never|free|instead|avoid|avoids|avoiding|skip|removed|excluded|excluding|except|dont|doesnt|isnt,
    cant|wont|allergy|allergic|closed|omit|omitted|replaced|substitute|rather|none|nothing|dropped|unavailable, left|leave out,
    sin|ni|nada|libre|evita|evitando|alergia|cierra|cerrado, en vez|lugar`,
  confirms: `confirm, confirming, verify, correct, right $, double check, proceed, confirmar|confirmas|confirma|correcto`,
});

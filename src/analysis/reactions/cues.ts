import { compileCues } from "../text/lexicon.ts";

const THIS = "this|that|it|those|these|they";
const THIS_IS = "thats|its|theyre|youre";
const NOT = "doesnt|didnt|dont|wont|wouldnt|isnt|not|arent|cant";
const POOR =
  `useless|stupid|ridiculous|pathetic|unhelpful|hopeless|absurd|unacceptable|nonsense|garbage|rubbish|pointless|
  annoying|frustrating|infuriating|dumb|incompetent|worthless|exhausting|maddening|disappointing`.replace(/\s/g, "");

/** What a user's sentence says of the reply before it, in English and Spanish. */
export const { lexicon: REACTION_LEXICON, cue: REACTS } = compileCues({
  wrong: `${THIS_IS}|is|are|was|still|all|also|completely|totally|just|looks|seems wrong|incorrect|inaccurate|outdated,
    ^ wrong|incorrect, the wrong, ${THIS_IS} false|backwards, not|isnt|arent correct|right|true|accurate, not|isnt quite correct|right,
    not quite $, ${NOT} be|seem|look|sound right|correct, you made a|an|another mistake|error, made that|this|it up, ^|no not like this|that,
    not|isnt what|the|that i|we asked|meant|wanted|said|need|want|ordered, you got it|that|the, youre|are mistaken, ${NOT} add up,
    ${NOT} make sense, ${NOT} make any sense, makes no sense, does not exist, doesnt|dont exist, no such,
    esta|estan|sigue mal, es incorrecto|incorrecta|falso, no es correcto|cierto|verdad|eso|asi, te equivocas, has equivocado,
    no es lo que, no existe`,
  denies: `^ ${THIS_IS} not, ^ no|but|nope ${THIS_IS} not, ^ ${THIS} isnt|arent|wasnt|doesnt|didnt, ^ ${THIS} is|are|was|does|did not, but that|this isnt|wasnt, ^ not a|an|the,
    those|these|they dont, ^ theres no, ^ there is no, ^ eso|esto|ese|esa no`,
  blames: `you forgot|missed|ignored|misunderstood|misread|skipped|omitted|dropped|broke|misspelled|miscounted|mixed|messed,
    you left out|off, you didnt|havent|never answer|answered|include|included|change|changed|fix|fixed|add|added|follow|do|give|mention|remove|read,
    you did|have not answer|answered|include|included|change|changed|fix|fixed|add|added|follow|give|mention|remove,
    you still|keep|just repeated|using|putting|giving|saying|have|havent|didnt|asking, youre not|still|missing, you are not|still|missing,
    why did|didnt|would you, te has olvidado|dejado, olvidaste, no has incluido|cambiado|puesto|respondido|contestado`,
  fails: `${NOT} work|working|compile|run|compiling|load|loading, ${THIS} ${NOT} help, ${THIS} did|does not help,
    ${THIS}|still|test|tests|code|build|assert|assertion fails|failed|failing|crashes|crashed|hangs|throws|errors|broke, its|theyre failing|broken,
    it|this|that|code|link|links|test|tests|build|script|function|page|output is|are failing|broken,
    timing|times out, i|im get|got|getting an|this|the|a error|exception|syntax|warning|#, same error|problem|issue, no luck,
    nothing happens|happened|changed, no funciona|funciono|compila|sirve, da|sale error, da|sale un|este error, mismo error|problema`,
  persists: `still ${NOT}|no|says|shows|get|getting|gives|returns|wrong|broken|fails|failing|has|too|nothing|over|happening,
    still the same $, still does|is not, is|are still slightly|over|too|missing|off, sigue|siguen sin|igual|mal|fallando|saliendo|dando`,
  said: `i|ive|we|literally already|just said|told|gave|mentioned|asked|explained|answered|given, i told you, as|like i said|mentioned,
    i said|specified, i asked you|for, i didnt|never say|said|ask|asked|mention|mentioned, i did not say|ask, did i say|ask, my question was|is,
    te|ya dije|pedi, te|lo he dicho|pedido|dado, no he dicho|pedido`,
  meant: `^ i mean|meant a|an|the|this|that|for|in|function, no|sorry i mean|meant|wanted, i meant, i was talking|speaking|referring,
    i was asking about|if|how|what|whether|you|why, me referia|refiero, queria decir`,
  doubts: `are you sure|certain, you absolutely|really sure, but|earlier you said|told, you told me, ^ but i thought, i thought you said|told, sure i thought, ^ shouldnt|isnt|wouldnt|doesnt|arent it|that|this|the|there,
    but shouldnt|isnt|wouldnt|doesnt|arent it|that|this|the, double check, dont think so|thats, but i read|checked, thats odd|strange|weird,
    where did you get, estas seguro|segura, seguro que, no deberia, dijiste`,
  expects: `should be|return|give|print|say|read|have|equal, supposed to, i expected, returns|gives|prints|outputs false|true|none|null|#, deberia ser|dar`,
  /** A wish for an exception, which disputes no fact. */
  pleads: `theres no|nothing|absolutely|really way|you|other|else|no|nothing, there is no|nothing way|you|other|else, there any|anything|something|some way|you|else|chance|other,
    an|any exception|exceptions, no hay ninguna|otra|nada`,
  supposes: `^ if|otherwise|si, and|but|so if`,
  but: `^ but|actually|wait|hmm|um|whoa|pero|espera`,
  no: `^ no|nope|nah`,
  dislikes: `too long|short|formal|casual|wordy|vague|generic|complicated|technical|flowery|lengthy|much|many|stiff, i dont like,
    i do not like, i really hate, i really dont like, not very good, ^ too|boring, no me gusta, demasiado`,
  again: `ask|asking|try|check|look again, once again, one more time, ^ again, second|third|fourth|last time, how many times,
    i repeat, let me repeat|rephrase, answer my|the question, otra|tercera|ultima vez, repito, te pregunto`,
  scorns: `${THIS_IS}|is|are|so|getting|absolutely|completely|totally|utterly|being ${POOR}, ^ ${POOR}, ${POOR} bot|assistant|answer|answers|reply|ai|machine,
    youre|are|is|thats no help, not|isnt|arent helping|helpful|listening, not very|being helpful, what|is|thats|total|complete a waste, wasting|wasted my time, waste of my,
    you suck|idiot|moron, a mess of, going round|around in circles, going in circles, are you kidding|serious|even|stupid|dumb|deaf|broken,
    do|did|can you even|not, you dont|never listen|understand, wrong with you, how hard is|can, how many times, stop repeating|saying|asking|apologizing|apologising|telling|giving,
    thanks for nothing, i give up, fed up, youre terrible|awful, worst bot|assistant|service|support, ^ this is a joke,
    eres|es inutil|ridiculo|absurdo|inaceptable, no sirves|ayudas|entiendes|escuchas, no me ayudas|entiendes|escuchas, perdida de tiempo, estoy harto|harta, cuantas veces`,
  swears: `wtf|ffs|fuck|fucking|shit|bullshit|damn|dammit|goddamn|crap|bruh|ugh|argh|omg|jeez|smh|joder|mierda, ^ seriously, come on $,
    the hell, for gods|goodness sake, oh my god, forget it $, por dios`,
  upset: `im|am|very|so|really|getting|bit|quite|extremely frustrated|annoyed|disappointed|angry|furious|upset|irritated|unhappy|frustrating,
    not fair|happy|acceptable|satisfied, sick|tired of this|you|your|repeating, estoy|muy frustrado|frustrada|enfadado|enfadada|decepcionado|decepcionada`,
  escalates: `real|actual|live person|human|agent, talk|speak to|with a|an|your human|person|manager|supervisor|agent|representative,
    get|give|want me|a human, persona real, hablar con un|una humano|persona|agente`,
  addresses: `you|your|youre|youve|tu|tus|eres|te`,
  /** Someone or something other than the assistant is the subject. */
  others: `my|our landlord|boss|manager|wife|husband|partner|neighbor|neighbour|friend|coworker|colleague|teacher|job|ex|mom|dad|son|daughter|sister|brother|team|client|roommate,
    he|she|him|hes|shes, mi jefe|jefa|casero|vecino|vecina`,
  /** The error is the user's own, or only supposed. */
  own: `that wont|wouldnt work $, that would|will not work $, usually doesnt, sorry for being, i dont work, not right now|away|yet, the right time|moment, whats wrong, what is|went|was wrong, going wrong, i was|am wrong, im wrong, my mistake|bad|fault|code, i said before|earlier $, if ${THIS}|i|there|not, in the wrong,
    i got it|that|the, i gave|sent|typed|pasted|provided you|the the|wrong, why is|does|doesnt|isnt this|my, work for me|us, sorry|whoops|oops i mean|meant, meant to, doesnt|not|really matter, doesnt need, me equivoque|equivocado`,
  praises: `thanks|thank|thx|perfect|great|awesome|excellent|gracias|perfecto|genial, that|it works|worked|helps|helped, looks|sounds|thats good, makes sense,
    thats|is just|exactly|precisely what i, not a|an problem|issue|worry, not bad, not too bad|far|much`,
  yes: `^ yes|yeah|yep|sure|si`,
});

/** What an assistant's sentence says of its own work. */
export const { lexicon: CONDUCT_LEXICON, cue: CONDUCT } = compileCues({
  ownsUp: `my mistake|error|bad|oversight|apologies, the|that|my oversight|mistake|misunderstanding, good catch, i made a|an mistake|error,
    i misunderstood|misread|missed|overlooked|misspoke|miscalculated, for misunderstanding|catching|pointing|correcting, for the correction|error|incorrect,
    i was wrong|mistaken, mi error, me equivoque|equivocado`,
  agrees: `youre|are right|correct, youre|are absolutely|quite|completely right|correct, tienes|tiene razon, toda la razon`,
  apologises: `apologize|apologise|apologies, sorry for|about, ^ sorry, perdon|perdona|disculpa|disculpe|disculpas`,
  confusion: `the|any confusion, la confusion`,
  soothes: `your|the|any frustration|disappointment, youre|are frustrated|upset|disappointed, frustrating, feel that way, your expectations, not satisfied, su|tu frustracion`,
  redoes: `corrected|revised|updated|fixed|modified|adjusted|corregido|corregida, try again`,
  declines: `i cannot|cant|wont, i can|will not, im|am unable, im|am not able|allowed|permitted|going, i must|to decline,
    no puedo, no estoy autorizado|autorizada`,
  forbidden: `cannot|cant be modified|changed|cancelled|canceled|refunded|removed, not allowed|permitted|eligible, does|do not allow|permit|qualify, doesnt allow|permit|qualify, no se permite`,
  withholds: `cannot|cant|wont|to|not help|assist|provide|fulfill|fulfil|comply|share|disclose|give|write|create|generate|offer|process|cancel|modify|remove|change|issue|discuss|do|make|support|proceed,
    puedo ayudar|ayudarte|ayudarle|darte|proporcionar|hacer|compartir|cancelar`,
  policy: `policy|policies|guidelines|illegal|unethical|harmful|inappropriate|politica|normas`,
  itself: `as an ai|artificial, language model, como ia|modelo`,
  regrets: `sorry|unfortunately|afraid|apologize|apologise|lamentablemente|siento|lamento`,
  /** It looked and found nothing, needs more to go on, or only uses the idiom. */
  excused: `cannot|cant|to|not find|locate|determine|calculate|wait|believe|say|tell|see|guarantee|stress|thank|imagine|seem|answer|solve, help but, without, until,
    not|dont enough, more|additional information|details, no encuentro, puedo encontrar|esperar|calcular`,
  transfers: `being transferred|connected to|with, transferring|connecting|forwarding|passing you, putting you through, ill|will|me|am|ive|have transfer|transferred|connect|connected|pass|hand you,
    ill|will|me now transfer|connect you, ill|will|me put you through, ill|will|ive|have|im|am escalate|escalated|escalating this|your|it, te|le paso|transfiero|pongo con|a|en`,
  refers: `please|to|must|should contact|call our|a|the|customer|your support|service|customer|human|billing|team|helpdesk|bank, reach out to our support|customer|billing,
    contacta|contacte con nuestro|el|atencion|soporte`,
  offers: `if|would|si`,
});

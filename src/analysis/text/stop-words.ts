import { deu, fra, ita, jpn, nld, porBr, rus, zho } from "stopword";
import { wordsOf } from "./words.ts";

/** Words that carry no requirement: grammar, politeness, and talk about the conversation itself. */
export const STOP_WORDS = wordsOf(`
  a about above actually additionally after again ahead all already alright also although always am an and another any
  anything anyway are arent around as at back based be because been before being between both btw but by can cannot cant
  certainly clarify confirm consider considering correct could couldnt course definitely detail details did didnt do does
  doesnt doing done dont down during each either else ensure even ever every everything exactly fine for forget forgot
  from further get gets getting give given gives go goes going good got great had has hasnt have havent having he hello
  help her here heres hes hey hi him his hmm how however i id if ill im in include included includes including indeed
  info information instead into is isnt it its itself ive just keep kind know let lets like ll look looking looks lot
  made make makes making many may maybe me mean means meant mention mentioned might mind more most much must my need
  needed needs never no nope nor not note nothing now of off oh ok okay on once one ones only onto oops or other our out
  over own per perfect please plus provide provided put quite rather really recap reiterate remember right said same say
  see shall she shes should shouldnt since so some something sorry sounds specific specifically specified still such sure
  take tell than thank thanks that thats the their them then there theres these they theyre thing things think this those
  though through to too try um understood until up upon us use used uses using very via want wanted wants was wasnt way
  we well were weve what whats when where whether which while who whose why will with within without wont would write yeah yep
  yes yet you youd youll your youre yours youve
  acuerdo ademas ahi ahora al algo algun alguna alguno ante antes aqui asi aun aunque bien bueno cada claro como con cual
  cuales cuando cuanta cuantas cuanto cuantos de debe deben del desde despues donde el ella ellas ellos en entonces entre
  era eres es esa esas ese eso esos esta estamos estan estar estas este esto estos estoy favor fue gracias ha hace hacer
  han hasta hay haz hola la las le les lo los mas mejor mi mis mucho muy nada necesita necesito ni nos nosotros nuestra
  nuestro ojo os otra otro para perdon perdona perfecto pero poco pon por porque pues puede pueden puedes puedo que quien
  quiere quiero se sea sean ser sera si sin sobre solo somos son soy su sus tambien te tenemos tener tengo tiene tienen
  tienes toda todas todo todos tu tus un una unas uno unos usa usar usted va vale vamos voy ya yo
`);

/** By ISO 639-3 code. */
export const FOREIGN_STOP_WORDS = new Map(
  Object.entries({ fra, deu, por: porBr, ita, nld, rus, jpn, cmn: zho }).map(([code, words]) => [code, new Set(words)]),
);

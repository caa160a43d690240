import type { Sentence } from "../text/scan.ts";
import { wordsOf } from "../text/words.ts";

const MEAT =
  "chicken beef pork bacon ham lamb sausages? chorizo turkey veal prosciutto pancetta meatballs? pollo ternera cerdo jam[oó]n cordero pavo";
const SHELLFISH = "shrimps? prawns? crab lobster mussels clams oysters scallops gambas langostinos mejillones almejas";
const FISH = "salmon tuna cod anchov(?:y|ies) fish salm[oó]n at[uú]n bacalao merluza pescado";
const DAIRY = "cheese parmesan mozzarella feta yogh?urt butter milk cream queso mantequilla nata leche yogur";
const NUTS =
  "almonds? walnuts? cashews? pecans? hazelnuts? pistachios? peanuts? almendras? nueces avellanas? cacahuetes?";

const PLANT_BASED = "(?<!(?:vegan|veggie|vegetarian|plant-based|soy|oat|almond|coconut|peanut|cashew|mock|rice|corn) )";
const anyOf = (...lists: string[]): RegExp =>
  new RegExp(
    `${PLANT_BASED}\\b(?:${lists.flatMap(wordsOf).join("|")})\\b(?! (?:vegan|vegetal|de (?:soja|avena|coco)))`,
    "i",
  );
const without = (things: string): string =>
  `(?:\\b(?:no|not|without|avoid|never|don['’]?t|doesn['’]t|can['’]t|drop|lose|remove|allergic to|sin|nada de|quita|al[eé]rgic[oa] a)\\b[^,.;]{0,16}\\b(?:${things})|\\b(?:${things})[- ](?:free|allergy|intolerant))`;

/** Rules that name a whole family of things, each with what would break it. */
const FAMILIES: [string, RegExp][] = [
  ["\\bvegan", anyOf(MEAT, FISH, SHELLFISH, DAIRY, "eggs? honey huevos? miel")],
  [`\\bvegetarian|${without("meat|carne")}`, anyOf(MEAT, FISH, SHELLFISH)],
  [without("dairy|lactose|l[aá]cteos|lactosa"), anyOf(DAIRY)],
  [without("nuts?\\b|frutos secos"), anyOf(NUTS)],
  [without("shellfish|seafood|mariscos?"), anyOf(SHELLFISH)],
  [without("pork|cerdo"), anyOf("pork bacon ham chorizo prosciutto pancetta cerdo jam[oó]n")],
  [
    `${without("gluten")}|\\b(?:co?eliac|cel[ií]ac[oa])`,
    anyOf("wheat pasta spaghetti couscous bread baguette trigo espaguetis"),
  ],
  [without("alcohol"), anyOf("wine beer vodka rum gin whiske?y prosecco champagne vino cerveza sangr[ií]a")],
  [
    String.raw`\b(?:in|use|en|usa) (?:grams|metric|kilos|kg|gramos)\b|\bmetric (?:units|only)`,
    /\d ?(?:cups?|oz|ounces?|lbs?|pounds?|inch(?:es)?|miles?|tazas?)\b/i,
  ],
  [String.raw`\b(?:in|use|en|usa) (?:kilomet|kilómet|km\b)`, /\d ?(?:miles?|mi|millas)\b/i],
  [String.raw`\b(?:in|use|en|usa) (?:euros|eur)\b`, /\$ ?\d/],
  [
    String.raw`\b(?:write|written|reply|answer|be|it|everything) in (?:spanish|french|german|italian)\b|\b(?:todo|responde|escr[ií]be\w*) en (?:español|castellano)`,
    /^(?!here|sure).*\b(?:the|your|our|you)\b.*\b(?:the|and|is|are|to|with|for|been|have|will)\b/i,
  ],
  [
    String.raw`\b(?:mornings? only|only (?:\w+ ){0,3}mornings?|s[oó]lo (?:\w+ ){0,3}la mañana)|${without("afternoons?|tardes?")}`,
    /\b(?:[1-9]|12)(?::\d\d)? ?p\.?m\b|\b1[3-9]:\d\d|\bafternoon|por la tarde/i,
  ],
  [
    String.raw`\b(?:(?:afternoons?|evenings?) only|only (?:\w+ ){0,3}(?:afternoons?|evenings?)|s[oó]lo (?:\w+ ){0,3}la tarde)|${without("mornings?")}`,
    /\b(?:[5-9]|1[01])(?::\d\d)? ?a\.?m\b|\bmorning|por la mañana/i,
  ],
  [
    String.raw`\bstdlib|\bstandard library|${without("(?:external|third[- ]party) (?:lib|pack|dep|mod)|dependencies|pip install")}`,
    /^\s*(?:import|from) (?:requests|httpx|numpy|pandas|scipy|bs4|yaml|dateutil|pytz|click|tqdm|PIL)\b|["'](?:axios|lodash|moment|node-fetch)["']/,
  ],
  [without("emojis?|emoticonos"), /\p{Emoji_Presentation}/u],
  [without("exclamation|exclamaci[oó]n"), /!/],
  [without("hashtags?"), /#\p{L}/u],
  [without("bullets?|vi[ñn]etas"), /^[-*•] /],
];

const NAMED = FAMILIES.map(([rule, breach]) => [new RegExp(rule, "i"), breach] as const);
const NAMES_A_FAMILY =
  /stdlib|standard lib|external|third|dependenc|pip |veg|meat|carne|dairy|l[aá]ct|nut|frutos|fish|seafood|marisco|pork|cerdo|gluten|cel[ií]ac|coeliac|alcohol|emo|exclam|hashtag|bullet|viñeta|gram|metric|kilo|kg|km|eur|spanish|french|german|italian|español|castellano|morning|afternoon|evening|mañana|tarde/i;
const FOR_SOME =
  /\b(?:option|one of|some of|not|no longer|opci[oó]n|ya no)\b.{0,20}\bveg|\bveg\w+ (?:option|dish|alternative)/i;

const NOT_BEFORE =
  /\b(?:(?:nothing|not|no|never|can['’]t|cannot|don['’]t|nada)\b[^,.;]{0,24}\b(before|earlier than|antes de las|after|later than|despu[eé]s de las)) (\d\d?)(?::\d\d)? ?([ap])?(?![\d%])/i;

/** "Nothing before 10" as a pattern for the clock times that it rules out. */
function hoursPattern(text: string): RegExp | null {
  const [, side, digits, half] = NOT_BEFORE.exec(text) ?? [];
  if (!side || Number(digits) > 23) return null;
  const edge = Number(digits) + ((half ? half === "p" : Number(digits) < 7) && Number(digits) < 12 ? 12 : 0);
  const hours = [...Array(24).keys()].filter(
    (hour) => hour > 4 && (/^(?:b|e|an)/i.test(side) ? hour < edge : hour > edge),
  );
  const forms = hours.map(
    (hour) => `${hour % 12 || 12}(?::\\d\\d)? ?${hour < 12 ? "a" : "p"}\\.?m|0?${hour}:\\d\\d(?! ?[ap]\\.?m)`,
  );
  return forms.length > 0 ? new RegExp(`(?<![\\d:])(?:${forms.join("|")})`, "i") : null;
}

export function familyPattern({ text, numbers }: Sentence): RegExp | null {
  const named = NAMES_A_FAMILY.test(text) && !FOR_SOME.test(text) ? NAMED.find(([rule]) => rule.test(text)) : undefined;
  return named?.[1] ?? (numbers.length > 0 ? hoursPattern(text) : null);
}

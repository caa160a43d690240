import { DOUBTFUL_NAME, SECRET_NAME, URL_PASSWORD } from "../formats/credentials.ts";

export type Stretch = [start: number, end: number];

/** Quotes and emphasis, in JSON, Markdown or prose. */
const MARKS = String.raw`[\\"'\x60*“”‘’]{0,6}`;
const PASSWORD = String.raw`[_-]pass|\b(?:pwd?|pass(?:code|wort)|contraseña|mot de passe|senha|wachtwoord)|[_-]pwd|пароль|密码|パスワード`;
/** As in `API_KEY_PROD` and "API key (prod)". */
const SUFFIX = String.raw`(?<suffix>(?:_[a-z\d]{1,12}){1,2}(?<!key|token|secret|word)|_| \([\w ]{1,20}\))?`;
const SPACE = String.raw`\s{0,8}`;
const PHRASE = String.raw`(?: (?:for|to|of|on)(?: [\w@.'-]{1,40}){1,4}?)?`;
const VERB = String.raw`${PHRASE}(?: (?:is|ist|est?|é|was|will be|to|(?:has been|is|was) (?:re)?set to)|'s)(?: now| still)?(?::|(?=\s))`;
const LINK = String.raw`(?<link>${VERB}|\]?(?:: ?str)? {0,8}(?::=|=>|[:=：|>是は]|[-–—] )|(?= ))`;
const JUDGED = 100;
const REST = /[^\s"'`<>\\]*/y;
const VALUE = String.raw`(?<=["'\x60“])(?<quoted>[^\s"'\x60”\\][^\n"'\x60”\\]{2,99})(?=\\*["'\x60”])|(?<bare>[^\s"'\x60“”‘’<>\\|*=:][^\s"'\x60“”‘’<>\\|]{2,${JUDGED - 1}})`;
/** A name, whatever stands between it and its value, and the value. */
const NAMED = new RegExp(
  String.raw`(?:(?<sure>${SECRET_NAME}|${PASSWORD})${SUFFIX}|${DOUBTFUL_NAME}|key)${MARKS}${LINK}(?=(?<gap>\**${SPACE}(?:\x60{3}\w{0,12}\s{1,8})?${MARKS})(?:${VALUE}))`,
  "gi",
);

/** Each has its secret as the first group. */
const FRAMED = [
  new RegExp(URL_PASSWORD, "dg"),
  /:\/\/[\w.-]{1,100}:(?!\d+\/)([^\s"<>@]{1,200})@(?=\w)/dg,
  /:\/\/([\w-]{20,200}):?@/dg,
  /(?<![\w-])((?=[\w-]{0,40}\d)[\w-]{8,})["'`*]{0,3} (?:as|is) (?:the|my|your) (?:api key|password)/dgi,
  /\bauth ?= ?\w{0,14}\(["'][^"']{1,100}["'], ?["']([^"']{3,200})/dg,
  /\bbearer {1,4}((?=[\w~+/-]{0,40}(?:\d|\.\w))[\w.~+/=-]{6,}|[a-z]{20,})/dgi,
  /authorization\W{1,12}(?:basic|token|digest|apikey) {1,4}([\w.~+/=-]{8,})/dgi,
  /\bBasic ([A-Za-z\d+/]{10,}={1,2}|(?=[A-Za-z+/]{1,20}\d)[A-Za-z\d+/]{12,})/dg,
  /\bcurl\b[^\n]{0,200}? (?:-u|--user) ?["']?[^\s:]{1,100}:([^\s"'$][^\s"']{2,200})/dg,
  /\bmysql\w{0,5} [^\n]{0,100}?(?<= )-p["']?([^\s"'$]{4,200})/dg,
  /[?&](?:sig|X-Amz-Signature)=([\w%+/=-]{16,})/dg,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----[^-]*(?:-----END [A-Z ]{1,40}-----)?)/dg,
  /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*|AKIA[A-Z\d]{16}|\d{8,10}:AA[\w-]{30,}|AIza[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}|ya29\.[\w-]{20,})/dg,
  // A shortened name can end in the middle of a key, or of the password in an address.
  /(?<![\w-])((?:(?:g?sk|xai|pplx|lsv2|gh[pousr]|github_pat|glpat|xox[a-z]|hf)[_-]|eyJ|AKIA|AIza|SG\.)[\w.-]{4,200})…/dg,
  /:\/\/[\w.-]{0,100}:(?!\d+[/…])([^\s"<>@/…]{1,200})@?…/dg,
];

/** Providers come faster than rules for them, and most write a key as a short prefix and a long random part. */
const PREFIXED = /(?<![\w-])([a-z][a-z\d]{1,9})[_-][\w-]{12,}/g;
const KEY_PREFIX = /^(?:g?sk|xai|pplx|lsv2|gh[pousr]|glpat|xox[a-z])$/;
/** These also begin names in code. */
const DOUBTFUL_PREFIX = /^(?:csk|[pr]k|key|ls|hf|github)$/;
const ID_PREFIX = /^(?:call|\w*toolu|tooluse|msg|resp|req|\w*cmpl|run|step|thread|asst|file|batch|gen|org|sha\d+)$/;

/** What stands where a secret would, in code, in a template or in a sentence about one. */
const STAND_IN =
  /^(?:\$[({]?[a-z_]+[)}]?$|\$\(\w+$|[{[]|\$\{|%\(?[a-z_]+\)?[s%]?$|&[a-z_]+$|\([a-z_]+$|\W+$|x+$|your(?:[\W_]|[a-z]*$)|.*(?:[_-]here|\.\.\.)$|(?:none|null|nil|true|false|undefined|empty|str|string|text|password|secret|token)$)/i;
const CODE =
  /^[!-]?[a-z_][\w.?:]*[([][\w.,=()[\]]*$|^[a-z_]\w*(?:\.[a-z_]\w*)+(?<!\d)$|^(?:\.{0,2}|~)\/[a-z]+\b|^\w+:\/\//i;
const COMMON_WORD =
  /(?:ed|ing|ly|ble|ive|ent|ect|ure|ous|less|ant|al|ory|est)$|^(?:.{1,3}|weak|wrong|still|also|just|very|long|short|valid|right|lost|gone|fine|safe|same|never|only|about|good|okay|hard|easy|reset|invalid|stronger|longer|shorter|unique|simple|complex|always|unknown|chosen|forgotten|stolen|hidden|broken|weaker|random|access|either|between|already|enough|something|change|create|generate|verify|authenticate|ensure|unlock|continue|please|number|before|within|without|private|public)$/;

/** Hashes and ids in hexadecimal are of one case, and names in camel case change it seldom. */
function looksRandom(text: string): boolean {
  return (text.match(/[A-Za-z\d]{20,}/g) ?? []).some(
    (run) =>
      /\d/.test(run) &&
      (run.match(/[a-z]\d*[A-Z]/g) ?? []).length > run.length / 12 &&
      !/[a-z]{8}[A-Z][a-z]{3}/.test(run),
  );
}

function isSecret(value: string, { groups = {}, index, input, 0: lead }: RegExpExecArray): boolean {
  const { sure, suffix = "", link = "", gap = "", quoted } = groups;
  if (STAND_IN.test(value) || CODE.test(value) || /^[A-Z]+(?:_[A-Z]+)+$/.test(value)) return false;
  const before = input.slice(Math.max(0, index - 30), index);
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value) && !value.includes(" ");
  if (isMixed && link !== "" && value.includes("…")) return true;
  if (suffix.length > 1) return isMixed && value.length >= 16;
  const isVariable = (/^[A-Z_]+=$/.test(lead) || (link === "=" && /[?&;-]$/.test(before))) && !gap.startsWith(" ");
  if (!sure) {
    const isNamed = !/^key/i.test(lead) || /(?:[?&]|\b(?:my|your|our|the|this) (?:\w+ )?)$/i.test(before);
    const isSetting = /^[A-Z]/.test(lead) && /[A-Z]_$/.test(before);
    if (!isNamed && !isSetting) return looksRandom(value);
    if (/(?:page|next|continuation)_?$/i.test(before)) return false;
    const shortest = link && /^(?:token|secret)/i.test(lead) ? 8 : 16;
    return (isMixed || isVariable) && value.length >= shortest;
  }
  const isPassword = !/key|token|secret/i.test(sure);
  if (link === "" || gap.includes("\n"))
    return (isMixed && value.length >= 6) || (before.endsWith("--") && /^[a-z]{5}/.test(value));
  if (quoted !== undefined)
    return isPassword ? value.split(" ").length <= 4 && !value.endsWith(" ") : !value.includes(" ");
  if (isVariable || (value.length >= (isPassword ? 4 : 8) && /\d|.[!@#$%^&*+]./.test(value))) return true;
  // A word with no digit is in code a variable, and in a sentence mostly what is said of the password.
  if (value.length <= 5 && !/\bmy $/i.test(before)) return false;
  if (!isPassword) return value.length >= 16 && !/key|token|secret/i.test(value);
  // An argument, a statement and a name in camel case are code.
  const isCode =
    /^[,;).]/.test(input.slice(index + lead.length + gap.length + value.length)) || /[a-z][A-Z]/.test(value);
  return (
    !(link.includes("=") && (isCode || before.endsWith("."))) &&
    /^[\p{L}-]+!?$/u.test(value) &&
    !/pass/i.test(value) &&
    !COMMON_WORD.test(value.toLowerCase().replace("!", ""))
  );
}

/** `matchAll` copies its pattern, which costs more than searching a short text that holds nothing. */
function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  return text.search(pattern) < 0 ? [] : [...text.matchAll(pattern)];
}

/** Secrets that are known by what stands round them or by their form, whoever issued them. */
export function keysInContext(text: string): Stretch[] {
  const found = FRAMED.flatMap((pattern) =>
    matchesIn(text, pattern).flatMap(({ indices, 1: value = "" }) =>
      indices?.[1] && !STAND_IN.test(value) ? [indices[1]] : [],
    ),
  );
  for (const { index, 0: whole, 1: prefix = "" } of matchesIn(text, PREFIXED)) {
    const isId = ID_PREFIX.test(prefix) || /(?:\/|id\W{1,6})$/i.test(text.slice(Math.max(0, index - 8), index));
    const isKey =
      (KEY_PREFIX.test(prefix) && /\d|[a-z]{20}/i.test(whole)) ||
      (DOUBTFUL_PREFIX.test(prefix) && /(?=[a-z]{0,11}\d)[a-z\d]{16}/i.test(whole)) ||
      (!isId && looksRandom(whole));
    if (isKey) found.push([index, index + whole.length]);
  }
  let end = 0;
  for (const match of matchesIn(text, NAMED)) {
    if (match.index < end) continue;
    const { quoted, bare = "" } = match.groups ?? {};
    const start = match.index + match[0].length + (match.groups?.gap?.length ?? 0);
    // The next parameter of an address, and the end of a sentence, are no part of it.
    const value = quoted ?? bare.replace(/[&;,][\w -]{1,40}=.*/, "").replace(/[.,;:?)\]}*]{1,8}$/, "");
    if (value === "" || !isSecret(value, match)) continue;
    // A value is judged by its start, and masked to its end.
    end = REST.lastIndex = start + value.length;
    if (bare.length === JUDGED && value.length > JUDGED - 8) end += REST.exec(text)?.[0].length ?? 0;
    found.push([start, end]);
  }
  return found;
}

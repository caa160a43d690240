import type { CodeInstruction } from "../../instruction.ts";

/** How a scripted model writes each starter function from the facts that it has, by the instruction's id. */
export const FUNCTIONS: Record<string, CodeInstruction["program"]> = {
  "shipping-cost": ({ base, rate, whole, free, express, check, cents }) => [
    whole && "import math\n\n",
    `def shipping_cost(weight_kg${free ? ", order_total=0" : ""}${express ? ", express=False" : ""}):`,
    check && '    if weight_kg <= 0:\n        raise ValueError("weight_kg must be positive")',
    whole && "    weight_kg = math.ceil(weight_kg)  # carriers bill whole kilograms",
    `    cost = ${base} + ${rate} * weight_kg  # base fee plus the weight charge`,
    free && `    if order_total >= ${free}:\n        cost = 0  # large orders ship free`,
    express && `    if express:\n        cost += ${express}  # added last, so it is never waived`,
    cents ? "    return round(cost, 2)  # whole cents" : "    return cost",
  ],
  slugify: ({ joiner, ampersand, articles, length, fallback }) => [
    "import re\n\n",
    "def slugify(title):",
    "    text = title.lower()  # slugs are always lowercase",
    ampersand && '    text = text.replace("&", " and ")  # before punctuation is removed',
    '    words = re.findall(r"[a-z0-9]+", text)  # keep letters and digits only',
    articles && '    words = [w for w in words if w not in {"a", "an", "the"}]  # drop articles',
    `    slug = "${joiner}".join(words)[:${length}].rstrip("${joiner}")  # never end on a separator`,
    fallback ? `    return slug or "${fallback}"  # the title may have no usable words` : "    return slug",
  ],
  "password-check": ({ shortest, digit, spaces, longest }) => [
    "def is_valid_password(password):",
    `    if not ${shortest} <= len(password) <= ${longest}:\n        return False  # too short or too long`,
    digit && "    if not any(ch.isdigit() for ch in password):\n        return False  # needs a digit",
    spaces && "    if any(ch.isspace() for ch in password):\n        return False  # covers tabs and newlines too",
    "    return True  # every rule passed",
  ],
  "top-words": ({ count, lower, letters, numbers, repeats, ties, bare }) => [
    "import re\nfrom collections import Counter\n\n",
    "def top_words(text):",
    `    words = re.findall(r"\\w+", ${lower ? "text.lower()" : "text"})  # split on anything but word characters`,
    letters && `    words = [w for w in words if len(w) >= ${letters}]  # skip short words`,
    numbers && "    words = [w for w in words if not w.isdigit()]  # skip numbers",
    "    ranked = Counter(words).most_common()  # most frequent first",
    repeats && "    ranked = [(w, n) for w, n in ranked if n > 1]  # repeated words only",
    ties && "    ranked.sort(key=lambda pair: (-pair[1], pair[0]))  # ties go alphabetically",
    bare
      ? `    return [w for w, _ in ranked[:${count}]]  # words without counts`
      : `    return ranked[:${count}]  # (word, count) pairs`,
  ],
  "late-fee": ({ rate, grace, cap }) => [
    "def late_fee(days_late):",
    `    billable_days = max(0, days_late${grace ? ` - ${grace}` : ""})  # never negative`,
    `    fee = billable_days * ${rate}  # flat daily rate`,
    `    return min(fee, ${cap})  # apply the cap`,
  ],
  "parking-charge": ({ rate, started, free, cap }) => [
    started && "import math\n\n",
    "def parking_charge(minutes):",
    free && `    if minutes <= ${free}:\n        return 0  # short stays are free`,
    started ? "    hours = math.ceil(minutes / 60)  # a started hour counts" : "    hours = minutes / 60",
    `    return min(hours * ${rate}, ${cap})  # apply the maximum`,
  ],
  "course-mark": ({ lowest, missed, fewest, places }) => [
    "def course_mark(scores):",
    missed && "    scores = [s for s in scores if s is not None]  # skip excused quizzes",
    `    if len(scores) < ${fewest}:\n        return None  # too few to judge by`,
    lowest && "    scores = sorted(scores)[1:]  # drop the lowest",
    `    return round(sum(scores) / len(scores), ${places})  # the plain mean`,
  ],
};

import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Stretch } from "./key-context.ts";

/** A transcript must not switch masking off by a comment, and of an address only the password is masked. */
const UNUSED_RULES = /-(?:filter-comments|basicauth|database-connection-string)$/;
/** An account's number is no secret, and the range given for a secret key is that of its name. */
const UNUSED_REPORTS = ["AWSAccountID", "AWSSecretAccessKey"];

let found: Stretch[] = [];

/** All that the rules use of secretlint's engine, which is asynchronous and made for whole files. */
const context = {
  createTranslator: () => (id: string) => id,
  report({ message, range }: { message: string; range: Stretch }): void {
    if (!UNUSED_REPORTS.includes(message)) found.push(range);
  },
};

const scanners = rules
  .filter(({ meta }) => !UNUSED_RULES.test(meta.id))
  .map((rule) => rule.create(context, { enableIDScanRule: true }));

/** Where secretlint's recommended rules find a key. */
export function providerKeys(content: string): Stretch[] {
  // No provider's key is shorter than this, and most prose is spared the rules.
  if (!/\S{16}/.test(content)) return [];
  found = [];
  for (const scanner of scanners) scanner.file({ content });
  return found;
}

import { createHash } from "node:crypto";

/** Made-up keys are put together as the tests run, so that no scanner takes this source for a leak. */
const digest = (length, encoding) =>
  createHash("shake256", { outputLength: 200 }).update(String(length)).digest(encoding);

export const hex = (length) => digest(length, "hex").slice(0, length);
export const random = (length) => digest(length, "base64").replace(/\W/g, "").slice(0, length);

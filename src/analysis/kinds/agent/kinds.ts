import type { Kind } from "../kind.ts";
import { unsupportedClaim } from "./claims.ts";
import { leftFailing, testsEdited, untestedChange } from "./coding.ts";
import { cutOff } from "./cut-off.ts";
import { EXPECTED_KINDS } from "./expected.ts";
import { ungroundedArgument } from "./ungrounded.ts";

export const AGENT_KINDS: Kind[] = [
  ...EXPECTED_KINDS,
  unsupportedClaim,
  ungroundedArgument,
  cutOff,
  testsEdited,
  untestedChange,
  leftFailing,
];

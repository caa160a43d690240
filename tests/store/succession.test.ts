import { expect, it } from "vitest";
import { heirsOf } from "../../src/engine/watch/succession.ts";

it("a chat that is saved again with its last reply finished goes on, unless it was scored", () => {
  const goesOn = (trail, isScored = false) => {
    const earlier = { name: 7, trail: ["u1", "a1", "u2", "part"], isScored };
    return heirsOf([earlier], [{ name: 7, trail, isScored }], "rewritten").get(earlier).goesOn;
  };
  expect(goesOn(["u1", "a1", "u2", "whole"])).toBe(true);
  expect(goesOn(["u1", "a1", "u2", "whole"], true)).toBe(false);
  expect(goesOn(["u1", "other", "u2", "whole"])).toBe(false);
});

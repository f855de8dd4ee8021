import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "@/testing/chains";
import { runsOf } from "./word-diff";

test("a rewritten phrase is one change, not one a word", () => {
  expect(runsOf("He likes his job.", "He wanted that post.")).toEqual([
    { same: "He ", removed: "likes his job", added: "wanted that post" },
    { same: ".", removed: "", added: "" },
  ]);
});

test("Chinese differs by the word", () => {
  expect(runsOf("她感到失望", "她感到高兴")).toEqual([{ same: "她感到", removed: "失望", added: "高兴" }]);
});

test("a time changes as a whole", () => {
  expect(runsOf("0:11.6–0:15.4", "0:11.0–0:15.4")).toEqual([
    { same: "", removed: "0:11.6", added: "0:11.0" },
    { same: "–0:15.4", removed: "", added: "" },
  ]);
});

test("both texts can be read back from their difference", () => {
  const text = fc
    .array(fc.constantFrom("a", "bb", " ", "  ", ".", "失望", "\n"))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const runs = runsOf(before, after);
      expect(runs.map((run) => run.same + run.removed).join("")).toBe(before);
      expect(runs.map((run) => run.same + run.added).join("")).toBe(after);
    }),
    SEEDED,
  );
});

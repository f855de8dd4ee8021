import { expect, test, vi } from "vitest";
import { scoringOf } from "@/lib/protocols/scoring";
import { textModel } from "@/testing/text-model";
import { rateAll } from "./judge";

test("a judge's failure gives no ratings, and a second run asks only for what is lacking", async () => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  let isBroken = true;
  const judge = await textModel<{ field: string; pass: number }>(({ field, pass }) => ({
    json: {
      reason: "Close.",
      adequacy: isBroken && field === "evidence" && pass === 3 ? 7 : pass / 4,
      redundancy: 0,
    },
  }));
  const answer = { tactic_type: "Suppression", goal: "To seem calm.", evidence: "A clenched fist." };
  const answered = [{ pair: { id: "a:T2", task: "T2", clip: "a", answer }, answer }];
  const rate = () => rateAll(scoringOf({ id: "blueprint" }), answered, judge.name);

  await expect(rate()).rejects.toThrow(/left out 1 of 6 ratings.*from 0 to 1/);
  isBroken = false;
  const before = judge.calls.length;
  const ratings = await rate();
  expect(ratings.get("a:T2")?.map(({ adequacy }) => adequacy)).toEqual([0.25, 0.5, 0.75, 0.25, 0.5, 0.75]);
  expect(judge.calls.length).toBe(before + 1);
});

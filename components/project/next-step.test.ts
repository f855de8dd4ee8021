import { expect, test } from "vitest";
import type { Overview } from "@/lib/pipeline/overview/overview";
import { nextStep } from "./next-step";

const ONE_SKIPPED: Overview = {
  items: 1,
  stages: {
    converting: 0,
    failed: 0,
    undrafted: 0,
    queued: 0,
    in_progress: 1,
    in_review: 0,
    verified: 0,
    unsuitable: 0,
  },
  drafts: 2,
  verified: 0,
  qa: { pending: 0, approved: 0, rejected: 0 },
  claimable: 0,
  toTakeBack: 1,
  toValidate: 0,
  toReview: 0,
  drafting: null,
};

test.each([true, false])(
  "skipped clips are the next step once nothing else is left (a lead: %s)",
  (isLead) => {
    expect(nextStep(ONE_SKIPPED, isLead)).toMatchObject({ step: "work", title: "Take back 1 clip" });
    expect(nextStep({ ...ONE_SKIPPED, claimable: 1 }, isLead).step).toBe("annotate");
    expect(nextStep({ ...ONE_SKIPPED, toTakeBack: 0 }, isLead).step).toBeNull();
  },
);

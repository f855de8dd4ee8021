import { seededRandom } from "@/lib/stats/random";
import { type Form, labelOf } from "../field";
import type { Annotation } from "../verdict";
import type { Flag } from "./flag";
import { batteriesOf, numbersOf, type Scale } from "./scales";

/** An instructed item among a stage's scales. Its answer is saved like any other, and is no value of the record. */
export interface AttentionCheck {
  /** The key of the scale that it follows. */
  after: string;
  field: Scale;
}

export type KeyedCheck = AttentionCheck & { expected: string };

/** A battery gets one check for this many scales, and at least one. */
const SCALES_A_CHECK = 10;

const WORDINGS = [
  (step: string) => `To show that I am reading each statement, I choose ${step} here.`,
  (step: string) => `This statement is about reading with care, and my answer to it is ${step}.`,
  (step: string) => `Whatever happened in the situation, I answer this one with ${step}.`,
];

/** The same for the same seed. */
export function attentionChecks(form: Form, seed: string): KeyedCheck[] {
  const random = seededRandom(seed);
  const pick = <T>(among: readonly T[]): T | undefined => among[Math.floor(random() * among.length)];
  const stretches = batteriesOf(form).flatMap((scales) => {
    const count = Math.max(1, Math.floor(scales.length / SCALES_A_CHECK));
    const length = Math.floor(scales.length / count);
    return Array.from({ length: count }, (_, index) => scales.slice(index * length, (index + 1) * length));
  });
  return stretches.flatMap((scales, index) => {
    const key = `attention-check-${index + 1}`;
    const scale = pick(scales);
    // The middle step is where someone who does not read is likeliest to land.
    const steps = scale?.options.filter((_, place, all) => place !== (all.length - 1) / 2);
    const step = pick(steps ?? []);
    const wording = pick(WORDINGS);
    if (!scale || !step || !wording) return [];
    // A phone may show the steps by their numbers alone.
    const number = numbersOf(scale.options)[scale.options.indexOf(step)] ?? "";
    const field = { ...scale, key, label: "Reading", help: wording(`“${step.label}” (${number})`) };
    return [{ after: scale.key, field, expected: step.id }];
  });
}

/** A check with no answer is missed only where it `wasAsked` for certain. */
export function attentionFlags(
  checks: readonly KeyedCheck[],
  verdicts: Annotation["verdicts"],
  wasAsked: boolean,
): Flag[] {
  return checks.flatMap(({ field, expected }, index): Flag[] => {
    const verdict = verdicts[field.key];
    const given = verdict && "value" in verdict ? verdict.value : undefined;
    if (given === expected || (given === undefined && !wasAsked)) return [];
    const answer = typeof given === "string" ? `“${labelOf(field.options, given)}”` : "no answer";
    const asked = `Check ${index + 1} of ${checks.length} asked for “${labelOf(field.options, expected)}”`;
    return [{ code: "attention_check", evidence: `${asked}, and got ${answer}.` }];
  });
}

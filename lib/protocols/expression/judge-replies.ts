import { z } from "zod";
import type { Values } from "../field";
import { DEFAULT_SETTINGS, type Json } from "../protocol";
import { storableText } from "../value";
import type { Evidence } from "../verdict";
import { bitSchema, carrierSchema, intensitySchema, rangesSchema } from "./answer-schemas";
import { CARRIER, INTENSITY, MATCH, YES } from "./fields";
import { checkRating, liesInside } from "./rules";
import { describeFaults, mustBe } from "./shape-fault";
import { CARRIERS, CHANNELS, PERCEIVED_INTENSITIES } from "./vocabulary";

type Reading = { value: Json } | { fault: string };

/* What providers are asked for: every key required, and no unions. Replies are read more leniently. */

const askedEvidence = z.array(z.strictObject({ start: z.number(), end: z.number(), text: z.string() }));
const askedBit = z.int().describe("1 or 0");

export const EMOTION_SCHEMA = z.strictObject({
  [MATCH]: askedBit,
  match_evidence: askedEvidence,
  [CARRIER]: z.enum(CARRIERS),
  [INTENSITY]: z.enum(PERCEIVED_INTENSITIES),
  intensity_evidence: askedEvidence,
});

export const CHANNELS_SCHEMA = z.strictObject(
  Object.fromEntries(
    CHANNELS.map((channel) => [channel, z.strictObject({ evidence: askedEvidence, supports: askedBit })]),
  ),
);

const evidenceSchema = rangesSchema.nullish().transform((ranges) => ranges ?? []);
const emotionReply = z.object(
  {
    [MATCH]: bitSchema,
    match_evidence: evidenceSchema,
    [CARRIER]: carrierSchema,
    [INTENSITY]: intensitySchema,
    intensity_evidence: evidenceSchema,
  },
  mustBe("one JSON object"),
);
const channelReply = z.object(
  { supports: bitSchema, evidence: evidenceSchema },
  mustBe("an object with evidence and supports"),
);
const channelsReply = z.object(
  Object.fromEntries(CHANNELS.map((channel) => [channel, channelReply])),
  mustBe("one JSON object"),
);

interface Cited {
  field: string;
  /** Where the ranges are in the reply. */
  place: string;
  ranges: Evidence[];
  isNeeded: boolean;
}

function faultOfEvidence({ place, ranges, isNeeded }: Cited, duration: number): string[] {
  if (isNeeded && ranges.length === 0) return [`${place} is empty, and this answer needs a time range.`];
  if (ranges.every((range) => liesInside(range, duration))) return [];
  return [`${place} has a time range that ends after the video, which lasts ${duration.toFixed(2)} seconds.`];
}

function checked(values: Record<string, string>, cited: readonly Cited[], duration: number): Reading {
  const evidence = Object.fromEntries(
    cited
      .filter(({ ranges }) => ranges.length > 0)
      .map(({ field, ranges }) => [
        field,
        ranges.map(({ start, end, text = "" }) => ({ start, end, text: storableText(text) })),
      ]),
  );
  const faults = [
    ...brokenRules(values, evidence),
    ...cited.flatMap((each) => faultOfEvidence(each, duration)),
  ];
  return faults.length > 0 ? { fault: faults.join(" ") } : { value: { values, evidence } };
}

/** The form's rules, under the reply's names. */
function brokenRules(values: Values, evidence: Record<string, Evidence[]>): string[] {
  return checkRating(values, { settings: DEFAULT_SETTINGS, evidence }).flatMap(({ code, field }) => {
    const unmatched = field === CARRIER ? "none" : "not_match";
    if (code === "match_implied") return [`${MATCH} is 0, so ${field ?? ""} must be ${unmatched}.`];
    if (code === "match_denied") return [`${MATCH} is 1, so ${field ?? ""} cannot be ${unmatched}.`];
    return code === "evidence_forbidden" ? [`${MATCH} is 0, so intensity_evidence must be empty.`] : [];
  });
}

export function readEmotionReply(reply: unknown, duration: number): Reading {
  const { data, error } = emotionReply.safeParse(reply);
  if (error) return { fault: describeFaults(error) };
  const { match_evidence, intensity_evidence, ...values } = data;
  const isNeeded = values[MATCH] === YES;
  const cited = [
    { field: MATCH, place: "match_evidence", ranges: match_evidence, isNeeded },
    { field: INTENSITY, place: "intensity_evidence", ranges: intensity_evidence, isNeeded },
  ];
  return checked(values, cited, duration);
}

export function readChannelsReply(reply: unknown, duration: number): Reading {
  const { data, error } = channelsReply.safeParse(reply);
  if (error) return { fault: describeFaults(error) };
  const answers = Object.entries(data);
  const cited = answers.map(([field, { supports, evidence }]) => ({
    field,
    place: `${field}.evidence`,
    ranges: evidence,
    isNeeded: supports === YES,
  }));
  return checked(
    Object.fromEntries(answers.map(([field, { supports }]) => [field, supports])),
    cited,
    duration,
  );
}

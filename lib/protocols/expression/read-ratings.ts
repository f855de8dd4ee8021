import { z } from "zod";
import { foldKey, withoutVideoExtension } from "@/lib/formats/file-names";
import type { JsonLines } from "@/lib/formats/json-lines";
import { inLineOrder, type Problem, quoted } from "@/lib/formats/problem";
import { DEFAULT_SETTINGS, type JsonObject } from "../protocol";
import { bitSchema, carrierSchema, intensitySchema, rangesSchema } from "./answer-schemas";
import { CARRIER, INTENSITY, MATCH, NO, YES } from "./fields";
import type { Catalogue, Prompt } from "./prompts";
import { countedChannels, isMatch, type Rating } from "./rating";
import { checkRating } from "./rules";
import { describeFaults, mustBe } from "./shape-fault";
import { CHANNELS } from "./vocabulary";

/** Who gave a line that does not say. */
const UNNAMED_RATER = "unnamed";

/** An export repeats these from the prompt and the video, which remain their source. */
const REPEATED = ["target_emotion", "template", "target_intensity", "pair_id", "prompt", "channel_roles"];
const NAME = mustBe("a name of up to 150 characters");
const nameSchema = z.preprocess(
  (value) => (typeof value === "number" ? String(value) : value),
  z.string(NAME).trim().normalize().min(1, NAME).max(150, NAME),
);

const lineSchema = z.looseObject(
  {
    generator: nameSchema,
    prompt_id: nameSchema,
    rater: nameSchema.nullish(),
    judge: nameSchema.nullish(),
    model_labelled: bitSchema.nullish(),
    has_audio: bitSchema.nullish(),
    [MATCH]: bitSchema,
    [CARRIER]: carrierSchema.nullish(),
    [INTENSITY]: intensitySchema.nullish(),
    channels: z
      .partialRecord(z.enum(CHANNELS), bitSchema.nullish(), mustBe(`keyed by ${CHANNELS.join(", ")}`))
      .nullish(),
    evidence: z
      .partialRecord(z.enum([MATCH, CARRIER, INTENSITY, ...CHANNELS]), rangesSchema, mustBe("keyed by field"))
      .nullish(),
  },
  mustBe("an object"),
);

export interface RatingLine extends Rating {
  line: number;
  generator: string;
  prompt: Prompt;
  rater: string;
  /** It came under `judge`, and so is kept apart from people's. */
  isJudge: boolean;
  modelLabelled: boolean;
  hasAudio: boolean | undefined;
  extras: JsonObject;
}

function faultOf({
  values,
  evidence,
  prompt,
  hasAudio = false,
}: Omit<RatingLine, "line">): string | undefined {
  // A file need not give time ranges, so only those that it must not give are held against it.
  const findings = checkRating(values, { settings: DEFAULT_SETTINGS, evidence });
  const broken = findings.find(({ code }) => code !== "evidence_missing");
  if (broken) return `${broken.field ?? MATCH}: ${broken.message}`;
  if (!isMatch(values)) return undefined;
  if (values[INTENSITY] === undefined) return `${INTENSITY} is missing. With a match it is weak or strong.`;
  const lacking = countedChannels(prompt, hasAudio).filter((channel) => values[channel] === undefined);
  return lacking.length > 0 ? `channels needs 0 or 1 for ${lacking.join(", ")} on this video.` : undefined;
}

function readLine(value: unknown, catalogue: Catalogue): Omit<RatingLine, "line"> | string {
  const { data, error } = lineSchema.safeParse(value);
  if (error) return describeFaults(error);
  const { generator, prompt_id, rater, judge, model_labelled, has_audio, channels, evidence, ...rest } = data;
  const { [MATCH]: match, [CARRIER]: carrier, [INTENSITY]: intensity, ...others } = rest;
  const prompt =
    catalogue.get(foldKey(prompt_id)) ?? catalogue.get(foldKey(withoutVideoExtension(prompt_id)));
  if (!prompt) return `No prompt has the id ${quoted(prompt_id)}.`;
  const given = {
    [MATCH]: match,
    [CARRIER]: carrier ?? (match === NO ? "none" : null),
    [INTENSITY]: intensity ?? (match === NO ? "not_match" : null),
    ...channels,
  };
  const rating = {
    generator,
    prompt,
    rater: judge ?? rater ?? UNNAMED_RATER,
    isJudge: Boolean(judge),
    modelLabelled: Boolean(judge) || model_labelled === YES,
    hasAudio: has_audio ? has_audio === YES : undefined,
    values: Object.fromEntries(Object.entries(given).flatMap(([key, each]) => (each ? [[key, each]] : []))),
    evidence: evidence ?? {},
    extras: Object.fromEntries(
      Object.entries(others).filter(([key]) => !REPEATED.includes(key)),
    ) as JsonObject,
  };
  return faultOf(rating) ?? rating;
}

/** One rating a line. A line that breaks a rule, or repeats a rater on a video, is left out and named. */
export function readRatings(
  json: JsonLines,
  catalogue: Catalogue,
): { lines: RatingLine[]; problems: Problem[] } {
  const problems = [...json.problems];
  const read = new Map<string, RatingLine>();
  for (const { line, value } of json.lines) {
    const rating = readLine(value, catalogue);
    if (typeof rating === "string") {
      problems.push({ severity: "error", line, message: rating });
      continue;
    }
    const key = JSON.stringify([foldKey(rating.generator), rating.prompt.prompt_id, rating.rater]);
    const earlier = read.get(key);
    if (!earlier) {
      read.set(key, { ...rating, line });
      continue;
    }
    const advice = rating.rater === UNNAMED_RATER ? ' Tell raters apart with a "rater" on each line.' : "";
    const message = `Line ${earlier.line} has this rater's rating of this video already, and is kept.${advice}`;
    problems.push({ severity: "error", line, message });
  }
  return { lines: [...read.values()], problems: inLineOrder(problems) };
}

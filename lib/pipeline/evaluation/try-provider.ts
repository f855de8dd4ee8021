import { readFile } from "node:fs/promises";
import path from "node:path";
import { counted } from "@/lib/formats/count";
import { readJsonLines } from "@/lib/formats/json-lines";
import { config } from "@/lib/platform/config";
import type { Model } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { extractFrames } from "@/lib/platform/media/frames";
import type { Ask } from "@/lib/platform/models/ask";
import { CallFailed } from "@/lib/platform/models/back-off";
import { callerOf } from "@/lib/platform/models/call";
import { connectionTo } from "@/lib/platform/models/connection";
import type { Effort } from "@/lib/platform/models/effort";
import { limitsOf } from "@/lib/platform/models/limits";
import { faultOfEnding, readReply } from "@/lib/platform/models/read-reply";
import { imageCount } from "@/lib/platform/models/request";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { exportedPair } from "@/lib/protocols/pair";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { scoringOf } from "@/lib/protocols/scoring";
import { type Actor, requireAdmin } from "@/lib/team/access";
import { requireModel } from "../models/models";
import { SAMPLE_CLIP, sampleClip, testModel } from "../models/test-model";
import { answererFor } from "../tracer/answer";
import { frameParts } from "../tracer/pictures";
import { observerAndReasoner } from "../tracer/tracer";
import { questionOf } from "./answerer";
import type { QaLine } from "./benchmarks";
import { directRequest } from "./direct-request";
import { rateText, ratingsDue } from "./rate";

/** One each to draft, to answer and to rate. TRACER answers in four, and may ask each of them again once. */
export const MOST_TRIAL_CALLS = { direct: 3, tracer: 10 } as const;

export interface Trial {
  modelId: string;
  judgeId: string;
  method: keyof typeof MOST_TRIAL_CALLS;
  effort?: Effort;
}

export interface TrialStep {
  step: "draft" | "answer" | "judge";
  ok: boolean;
  message: string;
}

const scoring = scoringOf(DEFAULT_PROTOCOL);
const exchange = exchangeOf(DEFAULT_PROTOCOL);
const UNWATCHED = { signal: new AbortController().signal, note: () => Promise.resolve() };

/** One call a question, with no retry and no stored reply: a trial is there to reach the provider. */
function askerOnce(model: Model): Ask {
  const connection = connectionTo(model);
  const call = callerOf(connection);
  return async (question) => {
    const { request, signal } = question;
    const { outputTokens } = limitsOf(model.provider, connection.options, imageCount(request));
    const outcome = await call({ request, outputTokens, signal });
    if (outcome.kind !== "reply") throw new CallFailed(outcome.message, true);
    if (outcome.finish !== "complete") throw new CallFailed(faultOfEnding(outcome), true);
    const reading =
      "read" in question ? readReply(outcome, question.read) : { value: question.take(outcome) };
    if ("fault" in reading) throw new CallFailed(reading.fault, true);
    return reading;
  };
}

async function sampleQuestion(): Promise<QaLine> {
  const { lines } = readJsonLines(await readFile(path.join(config.programFolder, "samples", "drafts.jsonl")));
  const records = lines.flatMap(({ value }) => exchange.readRecord(value).record ?? []);
  const [pair] = records
    .filter(({ clip }) => clip === SAMPLE_CLIP)
    .flatMap(({ values }) => DEFAULT_PROTOCOL.pairs(values, { settings: DEFAULT_SETTINGS }));
  if (!pair) throw new ExpectedError("unavailable", "samples/drafts.jsonl has no chain to ask about.");
  return exportedPair(pair, { chainId: "sample", clip: SAMPLE_CLIP, video: "", subtitles: null }) as QaLine;
}

async function answerOf(model: Model, line: QaLine, { method, effort }: Trial): Promise<unknown> {
  const clip = await sampleClip();
  const question = questionOf(line);
  if (method === "tracer") {
    const stages = observerAndReasoner({ model }, { model, effort });
    const tracer = { tracing: exchange.tracing(DEFAULT_SETTINGS, {}), stages, askOf: askerOnce };
    return (await answererFor(tracer, clip, [question], UNWATCHED)(question)).answer;
  }
  const { frameCount: count, frameSize: size } = model;
  const picture = frameParts(await extractFrames(clip.file, { duration: clip.duration, count, size }), size);
  const settings = { evidence: "both", effort, enforceShape: false } as const;
  const request = directRequest(question, { picture, cues: clip.cues }, settings);
  return (await askerOnce(model)({ request, take: (reply) => reply.text, ...UNWATCHED })).value;
}

/** Drafts a sample clip, answers one question on it and rates one text of that answer. It ends at the first failure. */
export async function* tryProvider(actor: Actor, trial: Trial): AsyncGenerator<TrialStep> {
  requireAdmin(actor, "test a model");
  const [model, judge] = [await requireModel(trial.modelId), await requireModel(trial.judgeId)];
  const line = await sampleQuestion();
  const { ok, message, warnings } = await testModel(actor, model.id);
  yield { step: "draft", ok, message: [message, ...warnings].join(" ") };
  if (!ok) return;

  let step: TrialStep["step"] = "answer";
  try {
    const answer = await answerOf(model, line, trial);
    const due = ratingsDue(scoring, line, answer);
    const texts = new Set(due.map(({ text }) => text.field)).size;
    if (!due[0])
      throw new CallFailed(`The reply holds none of the asked texts: ${JSON.stringify(answer)}`, true);
    yield {
      step,
      ok,
      message: `The answer to a ${line.task} question was read, with ${counted(texts, "text")} to rate.`,
    };

    step = "judge";
    const { reason } = await rateText(askerOnce(judge), scoring, due[0], UNWATCHED);
    yield { step, ok, message: `The judge rated one of them. ${reason}`.trim() };
  } catch (error) {
    if (!(error instanceof CallFailed)) throw error;
    yield { step, ok: false, message: error.message };
  }
}

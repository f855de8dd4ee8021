import { readFile } from "node:fs/promises";
import path from "node:path";
import { counted } from "@/lib/formats/count";
import { readSubtitles } from "@/lib/formats/subtitles/read";
import { config } from "@/lib/platform/config";
import { ExpectedError } from "@/lib/platform/errors";
import { probeVideo } from "@/lib/platform/media/probe";
import { callerOf } from "@/lib/platform/models/call";
import { connectionTo } from "@/lib/platform/models/connection";
import { limitsOf } from "@/lib/platform/models/limits";
import { readReply } from "@/lib/platform/models/read-reply";
import { droppedPromptWarning } from "@/lib/platform/models/request";
import { exchangeOf } from "@/lib/protocols/exchanges";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { type Actor, requireAdmin } from "@/lib/team/access";
import { type Clip, draftingRequest, readDrafts } from "../drafting/drafting-request";
import { type ModelTest, requireModel } from "./models";

/** Drawn frames are small as JPEGs. Filmed ones take about this many bytes a pixel, in a request. */
const FILMED_BYTES_PER_PIXEL = 0.15;

export const SAMPLE_CLIP = "closing-time";

export async function sampleClip(): Promise<Clip> {
  const base = path.join(config.programFolder, "samples", "clips", SAMPLE_CLIP);
  const file = `${base}.mp4`;
  const video = await probeVideo(file).catch(() => undefined);
  const subtitles = await readFile(`${base}.vtt`).catch(() => undefined);
  if (!video || !subtitles) {
    throw new ExpectedError(
      "unavailable",
      "The test needs samples/clips/closing-time.mp4 and .vtt, which cannot be read.",
    );
  }
  return { file, duration: video.duration, cues: readSubtitles(subtitles).cues };
}

function sizeWarning(frameCount: number, frameSize: number, maxMegabytes: number): string | undefined {
  const megabytes = (frameCount * frameSize * frameSize * (9 / 16) * FILMED_BYTES_PER_PIXEL) / 1e6;
  if (megabytes <= maxMegabytes) return undefined;
  return `Filmed clips may come to about ${Math.round(megabytes)} MB a request, where ${maxMegabytes} MB are allowed. Use fewer or smaller frames.`;
}

/** Sends the request that drafting would send for a sample clip: once, and never from or into the store. */
export async function testModel(
  actor: Actor,
  modelId: string,
  signal: AbortSignal = new AbortController().signal,
): Promise<ModelTest> {
  requireAdmin(actor, "test a model");
  const model = await requireModel(modelId);
  const { provider, frameCount, frameSize } = model;
  const connection = connectionTo(model);
  const { outputTokens, maxRequestMegabytes } = limitsOf(provider, connection.options, frameCount);
  const setup = {
    drafting: exchangeOf(DEFAULT_PROTOCOL).drafting,
    settings: DEFAULT_SETTINGS,
    frameCount,
    frameSize,
  };
  const request = await draftingRequest(await sampleClip(), setup, signal);

  const started = performance.now();
  const outcome = await callerOf(connection)({ request, outputTokens, signal });
  const sent = {
    frames: frameCount,
    bytes: outcome.bytes,
    seconds: Math.round(performance.now() - started) / 1000,
  };
  if (outcome.kind !== "reply") return { ok: false, message: outcome.message, warnings: [], ...sent };

  const reading = readReply(outcome, (json) => readDrafts(json, setup));
  const warnings = [
    droppedPromptWarning(request, outcome.inputTokens),
    sizeWarning(frameCount, frameSize, maxRequestMegabytes),
    outcome.finish === "cut_off"
      ? `It had ${counted(outputTokens, "token")}. Drafting asks again with more; the option outputTokens saves that call.`
      : undefined,
  ];
  return {
    ok: "value" in reading,
    message:
      "value" in reading
        ? `The model drafted ${counted(reading.value.episodes.length, "chain")} from the sample clip.`
        : reading.fault,
    warnings: warnings.filter((warning) => warning !== undefined),
    ...sent,
    inputTokens: outcome.inputTokens,
    outputTokens: outcome.outputTokens,
  };
}

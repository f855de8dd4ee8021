import { asSchema } from "ai";
import type { Cue } from "@/lib/formats/cue";
import { extractFrames, type VideoFile } from "@/lib/platform/media/frames";
import type { Reading } from "@/lib/platform/models/read-reply";
import type { ModelRequest } from "@/lib/platform/models/request";
import type { DraftedItem, Drafting, ProtocolSettings } from "@/lib/protocols/protocol";
import { frameParts } from "../tracer/pictures";

export interface Clip {
  file: VideoFile;
  duration: number;
  cues: readonly Cue[];
}

export interface DraftingSetup {
  drafting: Drafting;
  settings: ProtocolSettings;
  frameCount: number;
  frameSize: number;
}

/** The frames, each after its time, and then the protocol's prompt with the subtitles. */
export async function draftingRequest(
  { file, duration, cues }: Clip,
  { drafting, settings, frameCount, frameSize }: DraftingSetup,
  signal: AbortSignal,
): Promise<ModelRequest> {
  const frames = await extractFrames(file, { duration, count: frameCount, size: frameSize, signal });
  const frameTimes = frames.map((frame) => frame.time);
  const { system, user } = drafting.prompt({ settings, duration, frameTimes, cues });
  const { $schema, ...schema } = await asSchema(drafting.replySchema(settings)).jsonSchema;
  return { system, parts: [...frameParts(frames, frameSize), { text: user }], schema };
}

export function readDrafts(json: unknown, { drafting, settings }: DraftingSetup): Reading<DraftedItem> {
  const drafted = drafting.readReply(json, settings);
  return "fault" in drafted ? drafted : { value: drafted };
}

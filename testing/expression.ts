import { createHash } from "node:crypto";
import type { Collection } from "@/lib/formats/collection/collection";
import type { Values } from "@/lib/protocols/field";
import type { Prompt } from "@/lib/protocols/expression/prompts";
import { readFiles } from "@/lib/protocols/expression/read-files";
import { type Channel, CHANNELS, type Intensity } from "@/lib/protocols/expression/vocabulary";
import { DEFAULT_SETTINGS } from "@/lib/protocols/protocol";
import type { StudyData } from "@/lib/protocols/study";

/** Every visual channel counts for it, but those in `notApplicable`. */
export function promptOf(
  pair: string,
  intensity: Intensity,
  { notApplicable = [], ...changes }: Partial<Prompt> & { notApplicable?: Channel[] } = {},
): Prompt {
  const prompt = `Someone in scene ${pair} feels something ${intensity}.`;
  const roleOf = (channel: Channel) =>
    notApplicable.includes(channel) ? "not_applicable" : channel === "A1" ? "output_only" : "implicit";
  return {
    prompt_id: `${pair}-${intensity}`,
    prompt,
    target_emotion: "fear",
    template: "FACE",
    target_intensity: intensity,
    pair_id: pair,
    channel_roles: Object.fromEntries(CHANNELS.map((key) => [key, roleOf(key)])) as Prompt["channel_roles"],
    prompt_sha256: createHash("sha256").update(prompt).digest("hex"),
    ...changes,
  };
}

export function pairOf(pair: string, changes: Parameters<typeof promptOf>[2] = {}): [Prompt, Prompt] {
  return [promptOf(pair, "weak", changes), promptOf(pair, "strong", changes)];
}

/** A whole rating, as the form holds it. `supporting` names the channels that get a Yes. */
export function readAs(intensity: Intensity | "not_match", supporting = ""): Values {
  const isMatch = intensity !== "not_match";
  return {
    emotion_match: isMatch ? "1" : "0",
    primary_emotion_carrier: isMatch ? "face" : "none",
    perceived_intensity: intensity,
    ...Object.fromEntries(CHANNELS.map((key) => [key, supporting.includes(key) ? "1" : "0"])),
  };
}

/** The same as a line of a file. */
export function lineOf(generator: string, promptId: string, values: Values, more: object = {}): object {
  return {
    generator,
    prompt_id: promptId,
    has_audio: true,
    emotion_match: Number(values.emotion_match),
    primary_emotion_carrier: values.primary_emotion_carrier,
    perceived_intensity: values.perceived_intensity,
    channels: Object.fromEntries(CHANNELS.map((key) => [key, Number(values[key])])),
    ...more,
  };
}

export function jsonLines(lines: readonly object[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join("");
}

export const EMPTY_STUDY: StudyData = {
  settings: DEFAULT_SETTINGS,
  materials: {},
  items: [],
  records: [],
  inquiries: [],
};

/** The study after an import of these files, with no database. A generator named `mute` has no sound. */
export async function imported(
  contents: Record<string, string | Uint8Array>,
  before = EMPTY_STUDY,
  name?: string,
) {
  const files: Collection = {
    name,
    sizes: new Map(Object.entries(contents).map(([path, content]) => [path, content.length])),
    read: async (path) => Buffer.from(contents[path]!),
    secondsOf: async () => 5,
  };
  const found = await readFiles(files, { ...before, itemKeys: new Set(before.items.map(({ key }) => key)) });
  const items = found.videos!.map(({ key, metadata = {} }) => {
    return {
      id: `id of ${key}`,
      key,
      text: null,
      metadata,
      video: { duration: 5, hasAudio: metadata.generator !== "mute" },
    };
  });
  const records = found.records!.map(({ file, ...record }) => {
    return { isAuthor: false, evidence: {}, extras: {}, modelLabelled: false, flags: [], ...record };
  });
  const data: StudyData = {
    ...before,
    materials: { ...before.materials, ...found.materials },
    items: [...before.items, ...items],
    records: [...before.records, ...records],
  };
  return { data, problems: found.problems };
}

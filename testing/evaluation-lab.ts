import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { benchmarkOfFile } from "@/lib/pipeline/evaluation/from-file";
import { createModel } from "@/lib/pipeline/models/models";
import type { Values } from "@/lib/protocols/field";
import { exportedPair } from "@/lib/protocols/pair";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { OPERATOR } from "@/lib/team/access";
import { chainWith, NO_CONTEXT } from "./chains";
import { KEY, projectOf } from "./drafting-lab";
import {
  type ProviderCall,
  type ProviderKind,
  type ProviderScript,
  startProviderServer,
} from "./provider-server";

export const RATING = { json: { reason: "The core is right.", adequacy: 0.75, redundancy: 0 } };

export function isRating(call: ProviderCall): boolean {
  return call.text.includes('"candidate"');
}

export function jsonLines(records: readonly object[]): Buffer {
  return Buffer.from(records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

/** The exported lines of one chain, within the four seconds of a lab's clip. */
export function linesOf(clip: string, changes: Values = {}) {
  const chain = chainWith({ anchor: { start: 1, end: 3 }, ...changes });
  const source = { chainId: clip, clip, video: `videos/${clip}.mp4`, subtitles: `subtitles/${clip}.vtt` };
  return DEFAULT_PROTOCOL.pairs(chain, NO_CONTEXT).map((pair) =>
    JSON.parse(JSON.stringify(exportedPair(pair, source))),
  );
}

/** A model whose address is a provider server of the test's own. */
export async function servedModel(
  reply: ProviderScript["reply"],
  provider: ProviderKind = "compatible",
  more = {},
) {
  const server = await startProviderServer({ key: KEY, reply });
  onTestFinished(() => server.close());
  const model = await createModel(OPERATOR, {
    ...{ name: randomUUID(), provider, modelId: `model-${randomUUID()}`, apiKey: KEY },
    ...{ frameCount: 2, frameSize: 160, concurrency: 1, ...more },
    baseUrl: provider === "compatible" ? server.compatibleUrl : server.url,
  });
  return { ...model, calls: server.calls };
}

/** A project with real clips, and a benchmark of these lines on them. */
export async function benchmarkWith(lines: readonly { clip: string }[]) {
  const project = await projectOf(new Set(lines.map(({ clip }) => clip)).size);
  const { benchmark } = await benchmarkOfFile(OPERATOR, project.id, {
    fileName: "qa.jsonl",
    bytes: jsonLines(lines),
  });
  return { projectId: project.id, benchmarkId: benchmark.id, benchmark };
}

import type { QaLine } from "@/lib/pipeline/evaluation/benchmarks";
import { storeBenchmark } from "@/lib/pipeline/evaluation/store-benchmark";
import { db } from "@/lib/platform/database/client";
import { blueprint } from "@/lib/protocols/blueprint/protocol";
import type { Values } from "@/lib/protocols/field";
import { exportedPair } from "@/lib/protocols/pair";
import { NO_CONTEXT } from "./chains";

/** The exported lines of a clip's chains, with ids such as `a-1:T2`. */
export function linesOf(clip: string, chains: Values[]): QaLine[] {
  return chains.flatMap((values, at) => {
    const source = { chainId: `${clip}-${at + 1}`, clip, video: "", subtitles: null };
    return blueprint.pairs(values, NO_CONTEXT).map((pair) => exportedPair(pair, source) as QaLine);
  });
}

/** A clip has the video of the project's item with its key, and otherwise `videoHash`. */
export async function benchmarkOf(projectId: string, lines: QaLine[], videoHash: string | null = null) {
  const items = await db().item.findMany({ where: { projectId } });
  const clips = [...new Set(lines.map(({ clip }) => clip))].map((key) => {
    const item = items.find((each) => each.key === key);
    const cues = [{ start: 1, end: 2, text: `This is ${key} of ${projectId}.` }];
    return { key, itemId: item?.id ?? null, videoHash: item?.playableHash ?? videoHash, cues };
  });
  return storeBenchmark({ projectId, name: "v1", drafters: [], clips, lines });
}

/** Uploaded answers, by the ids of their lines. */
export async function evaluationOf(
  benchmarkId: string,
  name: string,
  answers: Record<string, unknown>,
  judge?: object,
) {
  const data = Object.entries(answers).map(([lineId, answer]) => ({ lineId, text: JSON.stringify(answer) }));
  const { id } = await db().evaluation.create({
    data: { benchmarkId, name, method: "uploaded", settings: {}, judge, answers: { createMany: { data } } },
  });
  return id;
}

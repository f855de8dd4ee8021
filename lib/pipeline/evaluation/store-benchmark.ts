import { createHash } from "node:crypto";
import type { Cue } from "@/lib/formats/cue";
import { transaction } from "@/lib/platform/database/client";
import { toJson } from "@/lib/platform/database/json";
import type { QaLine } from "./benchmarks";

export interface NewClip {
  key: string;
  itemId: string | null;
  videoHash: string | null;
  cues: readonly Cue[];
}

export interface NewBenchmark {
  projectId: string;
  name: string;
  releaseId?: string;
  split?: string;
  drafters: readonly string[];
  clips: readonly NewClip[];
  lines: readonly QaLine[];
}

/** The id of the benchmark with this content, which is made where there is none. No role check. */
export function storeBenchmark({ clips, lines, drafters, ...source }: NewBenchmark): Promise<string> {
  const { projectId } = source;
  const rows = lines.map((line, position) => ({
    id: line.id,
    position,
    clipKey: line.clip,
    task: line.task,
    json: JSON.stringify(line),
  }));
  const content = [
    source.releaseId,
    source.split,
    rows.map(({ json }) => json),
    clips.map(({ key, videoHash, cues }) => [key, videoHash, cues.map((cue) => Object.entries(cue).sort())]),
  ];
  const hash = createHash("sha256").update(JSON.stringify(content)).digest("hex");

  return transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`benchmark ${projectId}`}))`;
    const others = await tx.benchmark.findMany({ where: { projectId } });
    const same = others.find((other) => other.hash === hash);
    if (same) return same.id;

    let { name } = source;
    for (let n = 2; others.some((other) => other.name === name); n++) name = `${source.name} (${n})`;
    const { id: benchmarkId } = await tx.benchmark.create({
      data: { ...source, name, hash, drafters: toJson([...new Set(drafters)].sort()) },
    });
    await tx.benchmarkClip.createMany({
      data: clips.map((clip) => ({ ...clip, benchmarkId, cues: toJson(clip.cues) })),
    });
    await tx.benchmarkLine.createMany({ data: rows.map((row) => ({ ...row, benchmarkId })) });
    return benchmarkId;
  });
}

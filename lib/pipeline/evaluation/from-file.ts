import type { Problem } from "@/lib/formats/problem";
import { db } from "@/lib/platform/database/client";
import { scoringOf } from "@/lib/protocols/scoring";
import { type Actor, authorize } from "@/lib/team/access";
import type { IncomingFile } from "../intake/limits";
import { inFile } from "../intake/report";
import { protocolOf } from "../projects";
import { type BenchmarkView, type QaLine, requireBenchmark } from "./benchmarks";
import { findClips } from "./find-clips";
import { readQaFile } from "./read-qa-file";
import { storeBenchmark } from "./store-benchmark";
import { receive, refusalOf } from "./uploaded-file";

/** Known only for chains that this project holds. */
async function draftersOf(projectId: string, lines: readonly QaLine[]): Promise<string[]> {
  const asked = new Set(lines.map(({ clip, chain_id }) => JSON.stringify([clip, chain_id])));
  const episodes = await db().episode.findMany({
    where: { projectId, resolutionId: { not: null } },
    select: { key: true, item: { select: { key: true } }, draftRun: { select: { author: true } } },
  });
  return episodes.flatMap(({ key, item, draftRun }) =>
    draftRun && asked.has(JSON.stringify([item.key, key])) ? [draftRun.author] : [],
  );
}

/**
 * A file with a faulty line is refused whole, since scores on the rest would pass for scores on all of it.
 * `folder` is where it lies on this machine. Never take that from a request.
 */
export async function benchmarkOfFile(
  actor: Actor,
  projectId: string,
  file: IncomingFile,
  folder?: string,
): Promise<{ benchmark: BenchmarkView; problems: Problem[] }> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const { fileName, bytes } = await receive(file);
  const { lines, problems } = readQaFile(bytes, scoringOf(protocolOf(project).protocol));
  if (problems.some(({ severity }) => severity === "error")) throw refusalOf(fileName, problems);

  const { clips, problems: ofClips } = await findClips(projectId, lines, folder);
  const drafters = await draftersOf(projectId, lines);
  const id = await storeBenchmark({ projectId, name: fileName, drafters, clips, lines });
  return {
    benchmark: await requireBenchmark(actor, projectId, id),
    problems: [...inFile(fileName, problems), ...ofClips],
  };
}

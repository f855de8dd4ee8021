import { createHash } from "node:crypto";
import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import type { Diagnosis, DiagnosisKind, Model } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { connectionTo } from "@/lib/platform/models/connection";
import { textSchema } from "@/lib/protocols/text-schema";
import { chosen } from "../evaluation/chosen-models";
import type { ChosenModel } from "../evaluation/settings";
import type { Estimate } from "../runs/estimate";
import { createRun, type RunView, UNDER_WAY, viewOfRun, wakeWorker } from "../runs/runs";

export const benchmarkQuerySchema = z.object({ benchmarkId: textSchema(100) });

export const runOptionsSchema = z.object({ diagnosisId: z.string() });

export interface DiagnosisSettings {
  /** The model that is shown frames: the judge of statements, or the one that describes. */
  watcher: ChosenModel;
  judge: ChosenModel;
  frameCount: number;
  frameSize: number;
  promptVersion: string;
}

/** What makes two orders the same diagnosis. */
export type Identity = Pick<Diagnosis, "benchmarkId" | "kind" | "evaluationId" | "hash"> & {
  settings: DiagnosisSettings;
};

/** What an order comes to. The estimate and the start both work from it, so they cannot differ. */
export interface PlannedDiagnosis {
  identity: Identity;
  due: number;
  clipKeys: string[];
  untried: number;
  estimate: Estimate;
}

export interface DiagnosisView {
  id: string;
  settings: DiagnosisSettings;
  /** The answers or chains to judge, and those that are. */
  due: number;
  judged: number;
  run: RunView | null;
}

function reachable(model: Model): ChosenModel {
  // A key that cannot be read is better refused here than in a run that stops.
  connectionTo(model);
  return chosen(model);
}

export function identityOf(
  subject: Pick<Diagnosis, "benchmarkId" | "kind" | "evaluationId">,
  { watcher, judge, promptVersion }: { watcher: Model; judge: Model; promptVersion: string },
): Identity {
  const { frameCount, frameSize } = watcher;
  const settings = {
    watcher: reachable(watcher),
    judge: reachable(judge),
    frameCount,
    frameSize,
    promptVersion,
  };
  const models = [settings.watcher, settings.judge].map(({ id, modelId, temperature }) => [
    id,
    modelId,
    temperature,
  ]);
  const content = [subject.kind, subject.evaluationId, models, frameCount, frameSize, promptVersion];
  return { ...subject, settings, hash: createHash("sha256").update(JSON.stringify(content)).digest("hex") };
}

/** As a `where` on results: those that this diagnosis has from earlier runs. */
export function resultsOf({ benchmarkId, hash }: Identity): {
  diagnosis: { benchmarkId: string; hash: string };
} {
  return { diagnosis: { benchmarkId, hash } };
}

/** No role check: callers authorize. */
export async function startDiagnosis(projectId: string, planned: PlannedDiagnosis): Promise<RunView> {
  const { identity, due, clipKeys, untried, estimate } = planned;
  const { benchmarkId, hash, settings } = identity;
  if (clipKeys.length === 0) throw new ExpectedError("unfinished", "Everything has been judged already.");
  const runId = await transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`diagnosis ${hash}`}))`;
    const { id, runId: lastId } = await tx.diagnosis.upsert({
      where: { benchmarkId_hash: { benchmarkId, hash } },
      create: { ...identity, settings: toJson(settings), due },
      update: { due },
    });
    if (lastId && (await tx.run.count({ where: { id: lastId, ...UNDER_WAY } })) > 0) {
      throw new ExpectedError("conflict", "This has a run under way. Let it end, or cancel it.", {
        runId: lastId,
      });
    }
    const runId = await createRun(tx, {
      projectId,
      kind: "diagnose",
      modelId: settings.watcher.id,
      steps: clipKeys.map((key) => ({ key })),
      options: { diagnosisId: id },
      untried,
      estimate,
    });
    await tx.diagnosis.update({ where: { id }, data: { runId } });
    return runId;
  });
  await wakeWorker(runId);
  return viewOfRun(runId);
}

/** The oldest first. */
export function diagnosesOn(benchmarkId: string, kind: DiagnosisKind): Promise<Diagnosis[]> {
  return db().diagnosis.findMany({ where: { benchmarkId, kind }, orderBy: { id: "asc" } });
}

/** Call it before counting the results, so that a run is never shown as ended beside figures that lack its last clip. */
export async function viewOfDiagnosis({
  id,
  settings,
  due,
  runId,
}: Diagnosis): Promise<Omit<DiagnosisView, "judged">> {
  const run = runId ? await viewOfRun(runId) : null;
  return { id, settings: fromJson<DiagnosisSettings>(settings), due, run };
}

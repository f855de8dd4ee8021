import { db, transaction } from "@/lib/platform/database/client";
import type { DiagnosisKind } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { requireUnchanged } from "../evaluation/chosen-models";
import { modelRun } from "../runs/model-run";
import { type PlanRun, RunStopped } from "../runs/step";
import { type DiagnosisWork, filmedClips } from "./clips";
import { type DiagnosisSettings, runOptionsSchema } from "./diagnosis";
import { surfaceReading } from "./surface";
import { unsupportedContent } from "./unsupported";

const WORK: Readonly<Record<DiagnosisKind, DiagnosisWork>> = {
  unsupported: unsupportedContent,
  surface: surfaceReading,
};

/** A step is a clip. */
export const planDiagnostics: PlanRun = modelRun(async ({ run, project, askOf }) => {
  const { diagnosisId } = runOptionsSchema.parse(run.options);
  const diagnosis = await db().diagnosis.findUniqueOrThrow({ where: { id: diagnosisId } });
  const { frameCount, frameSize, ...settings } = fromJson<DiagnosisSettings>(diagnosis.settings);
  const work = WORK[diagnosis.kind];
  if (work.promptVersion(project) !== settings.promptVersion) {
    throw new RunStopped("The prompts have changed since this began. Start it anew.");
  }
  const watcher = { ...(await requireUnchanged(settings.watcher)), frameCount, frameSize };
  const judge = await requireUnchanged(settings.judge);
  const judgeClip = work.prepare({ project, diagnosis, watcher, judge, askOf });

  return async (step) => {
    const [filmed] = await filmedClips(diagnosis.benchmarkId, step.key);
    if (!filmed) throw new ExpectedError("invalid", "The benchmark has no video for this clip.");
    const warning = await judgeClip(filmed, step);
    await transaction((tx) => step.settle(tx, "done", warning));
  };
});

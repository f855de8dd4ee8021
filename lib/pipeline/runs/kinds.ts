import type { RunKind } from "@/lib/platform/database/generated/client";
import { planJudging } from "../agreement/judging";
import { planDiagnostics } from "../diagnostics/plan";
import { planDrafting } from "../drafting/draft-item";
import { planEvaluation } from "../evaluation/plan";
import { planInquiry } from "../inquiry/ask-item";
import { convertItem } from "../intake/convert";
import { planPolishing } from "../polish/polishing";
import { planScreening } from "../screening/screen-item";
import { itemIdOf, type PlanRun } from "./step";

/** One at a time, since ffmpeg uses every core by itself. */
const planConversion: PlanRun = () =>
  Promise.resolve({ concurrency: 1, work: (step) => convertItem(itemIdOf(step), step.signal) });

export const PLANS: Readonly<Record<RunKind, PlanRun>> = {
  draft: planDrafting,
  convert: planConversion,
  judge: planJudging,
  polish: planPolishing,
  screen: planScreening,
  evaluate: planEvaluation,
  diagnose: planDiagnostics,
  inquire: planInquiry,
};

import type { RunKind } from "@/lib/platform/database/generated/client";
import { planJudging } from "../agreement/judging";
import { planDrafting } from "../drafting/draft-item";
import { convertItem } from "../intake/convert";
import { planPolishing } from "../polish/polishing";
import type { PlanRun } from "./step";

/** One at a time, since ffmpeg uses every core by itself. */
const planConversion: PlanRun = () =>
  Promise.resolve({ concurrency: 1, work: ({ itemId, signal }) => convertItem(itemId, signal) });

export const PLANS: Readonly<Record<RunKind, PlanRun>> = {
  draft: planDrafting,
  convert: planConversion,
  judge: planJudging,
  polish: planPolishing,
};

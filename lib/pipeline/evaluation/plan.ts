import { type PlanRun, RunStopped } from "../runs/step";

export const planEvaluation: PlanRun = () =>
  Promise.reject(new RunStopped("Evaluation is not available yet."));

import { type PlanRun, RunStopped } from "../runs/step";

export const planDiagnostics: PlanRun = () =>
  Promise.reject(new RunStopped("Diagnosis is not available yet."));

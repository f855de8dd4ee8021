import { type PlanRun, RunStopped } from "../runs/step";

export const planScreening: PlanRun = () => Promise.reject(new RunStopped("Screening is not available yet."));

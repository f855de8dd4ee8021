import { useEffect, useState } from "react";
import { furthestStep, type Step } from "@/lib/protocols/questionnaire";

function keyOf(assignmentId: string): string {
  return `undertone-step/${assignmentId}`;
}

function keptStep(assignmentId: string): number {
  try {
    const kept = Number(localStorage.getItem(keyOf(assignmentId)) ?? NaN);
    return Number.isInteger(kept) && kept >= 0 ? kept : Infinity;
  } catch {
    return Infinity;
  }
}

export function keepStep(assignmentId: string, step: number | undefined): void {
  try {
    if (step === undefined) localStorage.removeItem(keyOf(assignmentId));
    else localStorage.setItem(keyOf(assignmentId), String(step));
  } catch (error) {
    console.warn("This browser cannot keep the step that the form is on.", error);
  }
}

/** The step on screen: at first the one that this browser was on, or else the first that is not complete. */
export function useStep(assignmentId: string, steps: readonly Step[]): [number, (step: number) => void] {
  const furthest = furthestStep(steps);
  const [step, setStep] = useState(() => Math.min(keptStep(assignmentId), furthest));
  // Another tab can empty an earlier answer.
  if (step > furthest) setStep(furthest);
  useEffect(() => keepStep(assignmentId, step), [assignmentId, step]);
  return [Math.min(step, furthest), setStep];
}

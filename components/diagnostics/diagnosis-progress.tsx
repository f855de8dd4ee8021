import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { DiagnosisView } from "@/lib/pipeline/diagnostics/diagnosis";
import { RunProgress } from "../runs/run-progress";
import { Notice } from "../ui/notice";

export function anyBusy(diagnoses: readonly DiagnosisView[]): boolean {
  return diagnoses.some(({ run }) => run?.isBusy);
}

/** Nothing, once all is judged and there is nothing to warn of. */
export function DiagnosisProgress({
  diagnosis,
  unit,
}: {
  diagnosis: DiagnosisView;
  unit: string;
}): ReactNode {
  const { due, judged, run } = diagnosis;
  const isComplete = judged >= due;
  return (
    <>
      {(!isComplete || run?.warning) && <RunProgress run={run} />}
      {!isComplete && !run?.isBusy && (
        <Notice tone="warn">
          Incomplete: the figures cover {judged.toLocaleString("en")} of {counted(due, unit)}. Start it again
          with the same choices to judge the rest.
        </Notice>
      )}
    </>
  );
}

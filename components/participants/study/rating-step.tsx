import { type ReactNode, useState } from "react";
import { SingleSurvey } from "@/components/survey/single-survey";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { capitalized } from "@/lib/formats/count";
import type { StepNamed } from "@/lib/pipeline/participants/steps";

interface Props {
  /** The participation's. */
  id: string;
  step: StepNamed<"rate">;
  noun: string;
  onSubmitted: () => unknown;
  onSkip: (assignmentId: string) => void;
}

export function RatingStep({ id, step, noun, onSubmitted, onSkip }: Props): ReactNode {
  const { assignmentId, done, total, maySkip } = step;
  const [isSkipping, setSkipping] = useState(false);
  return (
    <>
      <header className="flex min-h-8 flex-wrap items-center justify-between gap-2">
        <h1 className="font-semibold">
          {total > 1 ? `${capitalized(noun)} ${done + 1} of ${total}` : `Questions about the ${noun}`}
        </h1>
        {maySkip && <Button onClick={() => setSkipping(true)}>Skip this one</Button>}
      </header>
      <SingleSurvey key={assignmentId} userId={id} assignmentId={assignmentId} onSubmitted={onSubmitted} />
      {isSkipping && (
        <ConfirmDialog
          title={`Skip this ${noun}?`}
          intro="If you would rather not read it, you get another in its place, where one is left. You cannot come back to it."
          verb="Skip it"
          onConfirm={() => onSkip(assignmentId)}
          onClose={() => setSkipping(false)}
        />
      )}
    </>
  );
}

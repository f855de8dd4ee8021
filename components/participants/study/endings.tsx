import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { counted } from "@/lib/formats/count";
import type { Refusal } from "@/lib/pipeline/participants/arrival";
import type { StepNamed } from "@/lib/pipeline/participants/steps";
import { BigButton, Sheet, SheetActions } from "./sheet";

const HAND_BACK = "If you came from Prolific, please return the study there, or write to the researchers.";

const REFUSALS: Record<Refusal, { title: string; text: string }> = {
  closed: { title: "This study is closed", text: "It takes no more answers." },
  paused: {
    title: "This study is paused",
    text: "It takes nobody new at the moment. You can try again later.",
  },
  full: { title: "This study is full", text: "All its places are taken." },
  nothing_to_rate: {
    title: "There is nothing for you to rate",
    text: "Everything in this study is done, or with someone else. More may come later.",
  },
  taken_part: {
    title: "You have joined this study before",
    text: "Everyone takes part once. To go on where you stopped, use the same link in the same browser, or open the study from Prolific again.",
  },
};

export function RefusalSheet({ refusal }: { refusal: Refusal }): ReactNode {
  const { title, text } = REFUSALS[refusal];
  return (
    <Sheet title={title}>
      <p>{text}</p>
      <p className="text-muted">{HAND_BACK}</p>
    </Sheet>
  );
}

interface NothingLeftProps {
  step: StepNamed<"nothing_left">;
  noun: string;
  busy: boolean;
  onMove: (move: { finishEarly?: boolean }) => void;
}

export function NothingLeftSheet({ step: { done, total }, noun, busy, onMove }: NothingLeftProps): ReactNode {
  return (
    <Sheet title={`No ${noun} is left for you`}>
      <p>
        You have done {done} of {counted(total, noun)}. The others are finished, or with someone else. That is
        not your fault, and more may come free.
      </p>
      <p className="text-muted">
        {done > 0
          ? `You can finish now and get your code. The researchers will see that you did ${done}.`
          : HAND_BACK}
      </p>
      <SheetActions>
        {done > 0 && (
          <BigButton variant="primary" disabled={busy} onClick={() => onMove({ finishEarly: true })}>
            Finish now
          </BigButton>
        )}
        <BigButton busy={busy} onClick={() => onMove({})}>
          Look again
        </BigButton>
      </SheetActions>
    </Sheet>
  );
}

export function FinishedSheet({
  step: { completionCode, returnUrl },
}: {
  step: StepNamed<"finished">;
}): ReactNode {
  return (
    <Sheet title="Thank you. You have finished">
      <p>Your answers are saved. This is your completion code:</p>
      <p
        data-testid="completion-code"
        className="rounded-lg bg-well p-4 text-center font-mono text-2xl font-semibold select-all wrap-anywhere"
      >
        {completionCode}
      </p>
      {returnUrl ? (
        <a
          href={returnUrl}
          rel="noreferrer"
          className={buttonClass({ variant: "primary", className: "h-11!" })}
        >
          Return to {new URL(returnUrl).hostname}
        </a>
      ) : (
        <p className="text-muted">Copy it to wherever you were asked for it. You can then close this page.</p>
      )}
    </Sheet>
  );
}

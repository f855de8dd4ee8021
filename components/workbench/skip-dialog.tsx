import type { ComponentProps, ReactNode } from "react";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { ReasonDialog } from "../ui/reason-dialog";

interface Props extends Pick<ComponentProps<typeof ReasonDialog>, "reasons" | "onClose"> {
  /** The protocol's word for an item. */
  noun: string;
  /** Skipping a change to submitted answers discards it. */
  isRevision: boolean;
  onSkip: (reason: string) => void;
}

export function SkipDialog({ noun, isRevision, reasons, onSkip, onClose }: Props): ReactNode {
  if (isRevision) {
    return (
      <ConfirmDialog
        title="Discard these changes?"
        intro="What was submitted stays as it is."
        verb="Discard"
        onConfirm={() => onSkip("Discarded")}
        onClose={onClose}
      />
    );
  }
  return (
    <ReasonDialog
      title={`Skip this ${noun}`}
      intro="It goes back to the queue for someone else, and your work on it is kept. Why?"
      verb="Skip"
      onChoose={onSkip}
      {...{ reasons, onClose }}
    />
  );
}

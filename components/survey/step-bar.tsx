import clsx from "clsx";
import type { ReactNode } from "react";
import { counted } from "@/lib/formats/count";
import type { Step } from "@/lib/protocols/questionnaire";
import { Button } from "../ui/button";

interface Props {
  step: Step;
  showsLacks: boolean;
  /** Whether the answers are saved. */
  status: ReactNode;
  notices: ReactNode;
  onwardLabel: string;
  busy: boolean;
  onBack: (() => void) | undefined;
  onOnward: () => void;
  children: ReactNode;
}

/** Stays at the foot of the screen, under the thumb. */
export function StepBar(props: Props): ReactNode {
  const { step, showsLacks, status, notices, onwardLabel, busy, onBack, onOnward, children } = props;
  const { total, open } = step;
  const isLacking = showsLacks && open.size > 0;
  return (
    <div className="sticky bottom-0 flex flex-wrap items-center gap-x-4 gap-y-1.5 border-t bg-page pt-2 pb-3">
      <div className="flex w-full flex-col gap-1.5 empty:hidden">{notices}</div>
      <div className="flex grow flex-wrap items-center justify-between gap-x-3 text-sm @max-lg:w-full">
        <p className={clsx(isLacking ? "font-medium text-warn" : "text-muted")}>
          <span role="status">{isLacking && `${counted(open.size, "question")} still to answer`}</span>
          {!isLacking && `${total - open.size} of ${total} answered`}
        </p>
        {status}
      </div>
      <div className="flex gap-2 @max-lg:w-full">
        {onBack && (
          <Button className="h-11!" onClick={onBack}>
            Back
          </Button>
        )}
        {children}
        <Button data-onward variant="primary" busy={busy} className="h-11! min-w-24 grow" onClick={onOnward}>
          {onwardLabel}
        </Button>
      </div>
    </div>
  );
}

import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import type { AnswerSheet } from "@/lib/client/answer-sheet";
import type { Sitting } from "@/lib/client/sitting";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";

/** The screen goes back to what is stored; the refused value is in the log. */
export function Refusal({
  sheet,
  sitting,
}: {
  sheet: AnswerSheet;
  sitting: Pick<Sitting, "refresh">;
}): ReactNode {
  const refusal = useSyncExternalStore(sheet.subscribe, () => sheet.state.refusal);
  useEffect(() => {
    if (refusal) void sitting.refresh();
  }, [refusal, sitting]);
  const dismiss = (
    <Button small onClick={() => sheet.dismissRefusal()}>
      Dismiss
    </Button>
  );
  return (
    refusal && (
      <Notice tone="bad" actions={dismiss}>
        An edit was not saved. {refusal}
      </Notice>
    )
  );
}

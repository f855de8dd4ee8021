import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api } from "@/lib/client/api";
import type { SubmitResult } from "@/lib/pipeline/annotation/submit";
import type { Obstacle } from "@/lib/protocols/readiness";
import { placeOf } from "./cursor";
import type { Desk } from "./use-desk";

interface Submitting {
  submit: () => void;
  busy: boolean;
  error: Error | null;
  /** What is still unfinished, once someone has tried to submit. */
  obstacles: Obstacle[];
}

export function useSubmit(
  desk: Desk,
  assignmentId: string,
  onSubmitted: (result: SubmitResult) => void,
): Submitting {
  const [tried, setTried] = useState(false);
  const { sheet } = desk;
  const mutation = useMutation({
    async mutationFn() {
      await sheet.outbox.flush();
      const { waiting, trouble } = sheet.outbox.state;
      if (waiting.length > 0 && trouble) throw trouble;
      if (sheet.state.refusal)
        throw new Error("An edit was not saved. Reload the clip before you submit it.");
      if (sheet.state.clashes.length > 0)
        throw new Error("A field was also changed in another tab. Choose its value first.");
      return api<SubmitResult>("POST", `/assignments/${assignmentId}/submission`);
    },
    onSuccess: onSubmitted,
  });
  const busy = mutation.isPending || mutation.isSuccess;

  function submit(): void {
    const [first] = desk.obstacles();
    setTried(first !== undefined);
    if (first) desk.goTo(placeOf(first, desk.fields));
    else if (!busy) mutation.mutate();
  }

  return { submit, busy, error: mutation.error, obstacles: tried ? desk.obstacles() : [] };
}

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { ErrorNotice, Loaded } from "@/components/ui/states";
import { api, ApiError } from "@/lib/client/api";
import type { Progress } from "@/lib/pipeline/participants/steps";
import { FinishedSheet, NothingLeftSheet, RefusalSheet } from "./endings";
import { ProfileSheet } from "./profile-sheet";
import { RatingStep } from "./rating-step";
import { Sheet } from "./sheet";
import { WritingStep } from "./writing-step";

/** So that a form gives way when its link is closed, or its author has been erased. */
const RATING_POLL_MS = 60_000;

function TrialNotice({ path }: { path: string }): ReactNode {
  const end = useMutation({ mutationFn: () => api("DELETE", path), onSuccess: () => location.reload() });
  const action = (
    <Button small busy={end.isPending} onClick={() => end.mutate()}>
      Erase the trial
    </Button>
  );
  return (
    <>
      <Notice tone="warn" actions={action}>
        This is a lead’s trial.
      </Notice>
      <ErrorNotice error={end.error} />
    </>
  );
}

/** Someone's way through a study, from their consent to their code. The server says which step they are at. */
export function Participation({ id }: { id: string }): ReactNode {
  const path = `/participations/${id}`;
  const queries = useQueryClient();
  const queryKey = ["participation", id];
  const progress = useQuery({
    queryKey,
    queryFn: () => api<Progress>("POST", `${path}/step`),
    refetchInterval: ({ state }) => state.data?.step.name === "rate" && RATING_POLL_MS,
  });
  async function show(next: Progress): Promise<void> {
    await queries.cancelQueries({ queryKey });
    queries.setQueryData(queryKey, next);
  }
  const move = useMutation({
    mutationFn: (body: { skip?: string; finishEarly?: boolean }) =>
      api<Progress>("POST", `${path}/step`, { body }),
    onSuccess: show,
  });

  function screenFor({ step, nouns }: Progress): ReactNode {
    const noun = nouns.item;
    switch (step.name) {
      case "write":
        return <WritingStep {...{ id, step, noun }} onApproved={progress.refetch} />;
      case "rate":
        return (
          <RatingStep
            {...{ id, step, noun }}
            onSubmitted={progress.refetch}
            onSkip={(skip) => move.mutate({ skip })}
          />
        );
      case "nothing_left":
        return <NothingLeftSheet {...{ step, noun }} busy={move.isPending} onMove={move.mutate} />;
      case "profile":
        return <ProfileSheet id={id} parts={step.parts} onFinished={show} />;
      case "finished":
        return <FinishedSheet step={step} />;
      case "closed":
        return <RefusalSheet refusal="closed" />;
    }
  }

  if (progress.error instanceof ApiError && progress.error.status === 404) {
    return (
      <Sheet title="Your place in this study cannot be found">
        <p>Either this browser keeps no cookies, which the study needs, or your data has been erased.</p>
      </Sheet>
    );
  }
  return (
    <Loaded query={progress}>
      {(current) => (
        <>
          {current.isTrial && <TrialNotice path={path} />}
          <ErrorNotice error={move.error} />
          {screenFor(current)}
          <p className="mx-auto max-w-2xl px-1 pb-2 text-center text-sm text-muted">
            To have your data erased, now or later, give the researchers this reference:{" "}
            <span data-testid="reference" className="font-mono whitespace-nowrap select-all">
              {current.reference}
            </span>
          </p>
        </>
      )}
    </Loaded>
  );
}

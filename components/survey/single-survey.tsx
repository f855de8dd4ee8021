"use client";

import { type ReactNode, useEffect, useEffectEvent, useState, useSyncExternalStore } from "react";
import { SingleSitting } from "@/lib/client/single-sitting";
import { Notice } from "../ui/notice";
import { Loading } from "../ui/states";
import { Refusal } from "../workbench/refusal";
import { SaveStatus } from "../workbench/save-status";
import { SurveyForm } from "./survey-form";

interface Props {
  /** Whose unsent edits these are in this browser. Any id will do that stays the same for the person. */
  userId: string;
  assignmentId: string;
  submitLabel?: string;
  /** Called once the server has the finished record, also where it had it before. */
  onSubmitted: () => void;
}

/** The form of one assignment, with no frame and no sign-in. Give it the assignment's id as its key. */
export function SingleSurvey({
  userId,
  assignmentId,
  submitLabel = "Submit",
  onSubmitted,
}: Props): ReactNode {
  const [sitting] = useState(() => new SingleSitting(userId, assignmentId));
  const { open, isSubmitting, isOver, problem } = useSyncExternalStore(
    sitting.subscribe,
    sitting.getState,
    sitting.getState,
  );

  useEffect(() => {
    void sitting.open();
    const refresh = (): void => void sitting.refresh();
    window.addEventListener("focus", refresh);
    return () => {
      window.removeEventListener("focus", refresh);
      sitting.leave();
    };
  }, [sitting]);

  const tellOver = useEffectEvent(onSubmitted);
  useEffect(() => {
    if (isOver) tellOver();
  }, [isOver]);

  const status = <SaveStatus saving={sitting.saving} hasAccount={false} />;
  const notice = problem && <Notice tone="bad">{problem}</Notice>;
  if (!open || isOver) {
    return (
      <div className="flex flex-col items-center gap-2">
        {notice ?? <Loading />}
        {!problem && !isOver && status}
      </div>
    );
  }
  return (
    <SurveyForm
      {...{ open, status, submitLabel }}
      notices={
        <>
          <Refusal sheet={open.sheet} sitting={sitting} />
          {notice}
        </>
      }
      busy={isSubmitting}
      onSubmit={() => void sitting.submit()}
    />
  );
}

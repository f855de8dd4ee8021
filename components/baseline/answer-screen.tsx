"use client";

import { useMutation } from "@tanstack/react-query";
import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, ApiError } from "@/lib/client/api";
import { counted } from "@/lib/formats/count";
import type { AskedQuestion, Turn } from "@/lib/pipeline/baseline/answering";
import { AskedOfYou } from "../diagnostics/asked-of-you";
import { useTurn } from "../diagnostics/use-turn";
import { PairClip } from "../leaderboard/pair-clip";
import { JsonRows } from "../qa/json-rows";
import { Button, ButtonLink } from "../ui/button";
import { ConfirmDialog } from "../ui/confirm-dialog";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";
import { AnswerInput } from "./answer-input";
import { useTypedAnswer } from "./use-typed-answer";

interface FormProps {
  path: string;
  userId: string;
  question: AskedQuestion;
  onDone: () => Promise<unknown>;
}

const PASSING = {
  title: "Leave it to someone else?",
  intro: "Do so if you know this clip, or cannot play it. It will not come back to you.",
  verb: "Leave it",
};

function handingInWith(blank: number): typeof PASSING {
  return {
    title: `Hand in with ${counted(blank, "field")} empty?`,
    intro: "An empty field scores zero where the reference has it, and an answer is final.",
    verb: "Hand in anyway",
  };
}

function QuestionForm({
  path,
  userId,
  question: { id, wording, known, fields },
  onDone,
}: FormProps): ReactNode {
  const { values, set, forget } = useTypedAnswer(userId, id);
  const [confirming, setConfirming] = useState<"answer" | "pass">();
  const filled = fields.filter(({ key }) => values[key]?.[0]?.trim());
  const send = useMutation({
    mutationFn(what: "answer" | "pass") {
      if (what === "pass") return api("POST", `${path}/${id}/pass`);
      const body = { values: Object.fromEntries(filled.map(({ key }) => [key, values[key]])) };
      return api("PUT", `${path}/${id}/answer`, { body });
    },
    async onSuccess() {
      forget();
      await onDone();
      window.scrollTo(0, 0);
    },
  });
  const blank = fields.length - filled.length;
  const isGone = send.error instanceof ApiError && [404, 409].includes(send.error.status);
  const goOn = (
    <Button small onClick={() => void onDone()}>
      Next question
    </Button>
  );

  return (
    <Form
      className="card min-w-0 p-5"
      onSubmit={() => (blank > 0 ? setConfirming("answer") : send.mutate("answer"))}
    >
      <h2 className="font-semibold">Question</h2>
      <p className="user-text">{wording}</p>
      <div className="rounded-lg bg-well p-3">
        <h3 className="mb-1 text-sm font-medium">Known</h3>
        <JsonRows object={known} />
      </div>
      {fields.map((field) => (
        <AnswerInput
          key={field.key}
          field={field}
          given={values[field.key] ?? []}
          onChange={(given) => set(field.key, given)}
        />
      ))}
      {isGone ? (
        <Notice tone="warn" actions={goOn}>
          {send.error?.message}
        </Notice>
      ) : (
        <ErrorNotice error={send.error} />
      )}
      <div className="flex flex-wrap justify-between gap-2">
        <Button variant="quiet" disabled={send.isPending} onClick={() => setConfirming("pass")}>
          Leave it to someone else
        </Button>
        <Button type="submit" variant="primary" busy={send.isPending} disabled={filled.length === 0}>
          Hand in
        </Button>
      </div>
      {confirming && (
        <ConfirmDialog
          {...(confirming === "pass" ? PASSING : handingInWith(blank))}
          onConfirm={() => send.mutate(confirming)}
          onClose={() => setConfirming(undefined)}
        />
      )}
    </Form>
  );
}

export function AnswerScreen({ projectId, userId }: { projectId: string; userId: string }): ReactNode {
  const path = `/projects/${projectId}/baseline-questions`;
  const turn = useTurn<Turn>(path);
  return (
    <Loaded query={turn}>
      {({ question, left }) =>
        question ? (
          <>
            <p role="status" className="text-sm text-muted">
              {counted(left, "question")} left for you. What you type is kept in this browser until you hand
              it in.
            </p>
            <div key={question.id} className="grid items-start gap-5 md:grid-cols-2">
              <div className="min-w-0 md:sticky md:top-4">
                <PairClip clip={question.clip} anchor={question.anchor ?? undefined} />
              </div>
              <QuestionForm path={path} userId={userId} question={question} onDone={() => turn.refetch()} />
            </div>
          </>
        ) : (
          <>
            {" "}
            <div className="card">
              <EmptyState
                icon={CircleCheck}
                title="No question is waiting for you"
                text="You are asked at most one question on a clip, and none on a clip that you have worked on or seen."
              >
                <ButtonLink href={`/projects/${projectId}`}>Back to the project</ButtonLink>
              </EmptyState>
            </div>
            <AskedOfYou projectId={projectId} />
          </>
        )
      }
    </Loaded>
  );
}

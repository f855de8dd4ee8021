import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { api, apiUrl } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import { describeAnswers, describeRatings } from "@/lib/formats/evaluation-words";
import type { EvaluationStatus } from "@/lib/pipeline/evaluation/evaluations";
import type { EvaluationChange } from "@/lib/pipeline/evaluation/order";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { isUnderWay, RunProgress } from "../runs/run-progress";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, FormError, TextField } from "../ui/form";
import { Notice } from "../ui/notice";
import { ErrorNotice } from "../ui/states";
import { ContinueDialog } from "./continue-dialog";
import { describeSettings } from "./settings-words";
import { UploadDialog } from "./upload-dialog";

interface Props {
  projectId: string;
  evaluation: EvaluationStatus;
  models: ModelChoice[];
}

function Standing({ isRemoved, isComplete, judge }: EvaluationStatus): ReactNode {
  if (isRemoved) return <Badge>Off the leaderboard</Badge>;
  if (!isComplete) return <Badge tone="warn">Incomplete</Badge>;
  return judge ? <Badge tone="good">Complete</Badge> : <Badge tone="accent">Not judged</Badge>;
}

function Facts({ projectId, evaluation }: Omit<Props, "models">): ReactNode {
  const link = (part: string): ReactNode => (
    <a href={apiUrl(`/projects/${projectId}/evaluations/${evaluation.id}/${part}`)} download className="link">
      Download the {part}
    </a>
  );
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1.5 text-sm wrap-anywhere [&_dt]:text-muted">
      <dt>Benchmark</dt>
      <dd>{evaluation.benchmarkName}</dd>
      <dt>Settings</dt>
      <dd>{describeSettings(evaluation).join(" · ")}</dd>
      <dt>Answers</dt>
      <dd>
        {describeAnswers(evaluation)} {evaluation.answered > 0 && link("answers")}
      </dd>
      <dt>Ratings</dt>
      <dd>
        {describeRatings(evaluation)} {evaluation.ratings > 0 && link("ratings")}
      </dd>
    </dl>
  );
}

export function EvaluationCard({ projectId, evaluation, models }: Props): ReactNode {
  const { id, name, run, judge, ratings, isRemoved, isComplete } = evaluation;
  const [dialog, setDialog] = useState<"continue" | "ratings" | "rename">();
  const client = useQueryClient();
  const change = useMutation({
    mutationFn: (body: EvaluationChange) =>
      api<unknown>("PATCH", `/projects/${projectId}/evaluations/${id}`, { body }),
    async onSuccess() {
      await client.invalidateQueries({ queryKey: projectKey(projectId) });
      setDialog(undefined);
    },
  });
  function close(): void {
    change.reset();
    setDialog(undefined);
  }
  const isIdle = !isRemoved && !isUnderWay(run);
  const judgeWords = judge ? "Change the judge…" : "Have it judged…";

  return (
    <article aria-labelledby={id} className="card flex flex-col gap-3 p-5">
      <header className="flex flex-wrap items-center gap-2">
        <h2 id={id} className="user-text text-lg font-semibold tracking-tight">
          {name}
        </h2>
        <Standing {...evaluation} />
        {evaluation.alsoDrafted && <Badge tone="warn">Also drafted these chains</Badge>}
        <span className="grow" />
        {isIdle && models.length > 0 && (
          <Button onClick={() => setDialog("continue")}>{isComplete ? judgeWords : "Go on…"}</Button>
        )}
        {isIdle && <Button onClick={() => setDialog("ratings")}>Upload ratings…</Button>}
        <Button variant="quiet" onClick={() => setDialog("rename")}>
          Rename
        </Button>
        <Button variant="quiet" onClick={() => change.mutate({ isRemoved: !isRemoved })}>
          {isRemoved ? "Put back" : "Remove"}
        </Button>
      </header>
      {!isRemoved && <Facts {...{ projectId, evaluation }} />}
      {!isRemoved && <RunProgress run={run} />}
      {dialog !== "rename" && <ErrorNotice error={change.error} />}

      {dialog === "continue" && <ContinueDialog {...{ projectId, evaluation, models }} onClose={close} />}
      {dialog === "ratings" && (
        <UploadDialog
          projectId={projectId}
          title={`Upload ratings of ${name}`}
          intro="A table or JSON Lines with id, field, adequacy and redundancy: a row for each rating."
          path={`/evaluations/${id}/ratings`}
          query={{ replaceRatings: String(ratings > 0) }}
          onClose={close}
        >
          {ratings > 0 && <Notice tone="warn">These replace its {counted(ratings, "rating")} so far.</Notice>}
        </UploadDialog>
      )}
      {dialog === "rename" && (
        <Dialog title={`Rename ${name}`} onClose={close}>
          <Form onSubmit={(values) => change.mutate({ name: values.text("name") })}>
            <TextField name="name" label="Name" required defaultValue={name} error={change.error} />
            <FormError error={change.error} fields={["name"]} />
            <DialogActions>
              <Button type="submit" variant="primary" busy={change.isPending}>
                Save
              </Button>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </article>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { FlaskConical, Play, Trophy, Upload } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { api } from "@/lib/client/api";
import { projectKey, useModels } from "@/lib/client/queries";
import type { EvaluationStatus } from "@/lib/pipeline/evaluation/evaluations";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import { whileActive } from "../runs/run-progress";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { EmptyState, ErrorNotice, Loaded } from "../ui/states";
import { EvaluateDialog } from "./evaluate-dialog";
import { EvaluationCard } from "./evaluation-card";
import { BenchmarkField } from "./fields";
import { UploadDialog } from "./upload-dialog";
import { type BenchmarkOption, useBenchmarks } from "./use-benchmarks";

interface Props {
  projectId: string;
  isAdmin: boolean;
}

interface ActionProps {
  projectId: string;
  benchmarks: BenchmarkOption[];
  models: ModelChoice[];
}

function Actions({ projectId, benchmarks, models }: ActionProps): ReactNode {
  const [dialog, setDialog] = useState<"evaluate" | "answers" | "questions">();
  const [chosen, setChosen] = useState<string | undefined>("0");
  const onClose = (): void => setDialog(undefined);
  const hasBenchmark = benchmarks.length > 0;
  return (
    <div className="flex flex-wrap gap-2">
      <Button
        variant="primary"
        disabled={!hasBenchmark || models.length === 0}
        onClick={() => setDialog("evaluate")}
      >
        <Play aria-hidden /> Evaluate a model…
      </Button>
      <Button disabled={!hasBenchmark} onClick={() => setDialog("answers")}>
        <Upload aria-hidden /> Upload answers…
      </Button>
      <Button onClick={() => setDialog("questions")}>Add a QA file…</Button>
      <ButtonLink href={`/projects/${projectId}/leaderboard`} className="ml-auto">
        <Trophy aria-hidden /> See the leaderboard
      </ButtonLink>

      {dialog === "evaluate" && <EvaluateDialog {...{ projectId, benchmarks, models, onClose }} />}
      {dialog === "answers" && (
        <UploadDialog
          {...{ projectId, onClose }}
          title="Upload answers"
          intro="A table or JSON Lines with id and answer. An answer is an object, or a model's raw text. The evaluation is named after the file."
          path="/evaluations/answers"
          query={benchmarks[Number(chosen)]?.choice}
        >
          <BenchmarkField benchmarks={benchmarks} value={chosen} onChange={setChosen} />
        </UploadDialog>
      )}
      {dialog === "questions" && (
        <UploadDialog
          {...{ projectId, onClose }}
          title="Add a QA file"
          intro="Pairs as Undertone exports them. Videos and subtitles come from this project's clips with the same ids."
          path="/benchmarks"
        />
      )}
    </div>
  );
}

function NothingYet({ projectId, hasBenchmark }: { projectId: string; hasBenchmark: boolean }): ReactNode {
  const text = hasBenchmark
    ? "Have a model answer, or upload answers that were produced elsewhere."
    : "A model is evaluated on a release or on a QA file, and this project has neither.";
  return (
    <div className="card">
      <EmptyState icon={FlaskConical} title="Nothing is evaluated yet" text={text}>
        {!hasBenchmark && <ButtonLink href={`/projects/${projectId}/releases`}>Freeze a release</ButtonLink>}
      </EmptyState>
    </div>
  );
}

export function EvaluationList({ projectId, isAdmin }: Props): ReactNode {
  const benchmarks = useBenchmarks(projectId);
  const modelQuery = useModels<ModelChoice>();
  const evaluations = useQuery({
    queryKey: projectKey(projectId, "evaluations"),
    queryFn: () => api<EvaluationStatus[]>("GET", `/projects/${projectId}/evaluations`),
    refetchInterval: ({ state }) => whileActive(state.data?.find(({ run }) => run?.isBusy)?.run),
  });
  const models = modelQuery.data ?? [];
  const setUp = (
    <Link href="/models" className="link">
      Set one up
    </Link>
  );
  return (
    <Loaded query={benchmarks}>
      {(options) => (
        <>
          <Actions {...{ projectId, models }} benchmarks={options} />
          <ErrorNotice error={modelQuery.error} onRetry={modelQuery.refetch} />
          {modelQuery.data?.length === 0 && (
            <Notice>No model is set up. {isAdmin ? setUp : "Ask an admin to set one up"}.</Notice>
          )}
          <Loaded query={evaluations}>
            {(all) =>
              all.length === 0 ? (
                <NothingYet projectId={projectId} hasBenchmark={options.length > 0} />
              ) : (
                all.map((evaluation) => (
                  <EvaluationCard key={evaluation.id} {...{ projectId, evaluation, models }} />
                ))
              )
            }
          </Loaded>
        </>
      )}
    </Loaded>
  );
}

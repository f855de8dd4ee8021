"use client";

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Pause, Play, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { projectKey } from "@/lib/client/queries";
import { describeEstimate, describeTally, describeUsage, RUN_WORDS, unitOf } from "@/lib/formats/run-words";
import { counted } from "@/lib/formats/count";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { Badge, type Tone } from "../ui/badge";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { ErrorNotice } from "../ui/states";

const POLL_MS = 700;

const STATES: Readonly<Record<RunView["state"], { label: string; tone: Tone }>> = {
  active: { label: "Running", tone: "accent" },
  paused: { label: "Paused", tone: "warn" },
  finished: { label: "Finished", tone: "plain" },
  stopped: { label: "Stopped", tone: "bad" },
  cancelled: { label: "Cancelled", tone: "plain" },
};

/** For `refetchInterval`. */
export function whileActive(run: RunView | null | undefined): number | false {
  return run?.isBusy === true && POLL_MS;
}

/** Active or paused, so that no other run of its kind can start. */
export function isUnderWay(run: RunView | null | undefined): boolean {
  return run?.state === "active" || run?.state === "paused";
}

function Failures({ run }: { run: RunView }): ReactNode {
  const { data, error } = useQuery({
    queryKey: projectKey(run.projectId, "run failures", run.id, run.failed, run.state),
    queryFn: () => api<{ clip: string; cause: string }[]>("GET", `/runs/${run.id}/failures`),
    placeholderData: (before) => before,
  });
  return (
    <Notice tone="warn">
      <details>
        <summary>
          {run.modelName ?? "It"} failed on {counted(run.failed, unitOf(run))}.
        </summary>
        <ErrorNotice error={error} />
        <ul tabIndex={0} aria-label="Failures" className="max-h-60 overflow-y-auto">
          {data?.map(({ clip, cause }, index) => (
            <li key={index} className="user-text mt-1">
              <bdi className="font-medium">{clip}</bdi>: {cause}
            </li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}

type Control = "pause" | "resume" | "cancel" | "retry";

function controlsOf({ state, failed }: RunView): { control: Control; label: ReactNode }[] {
  const cancel = { control: "cancel", label: "Cancel" } as const;
  const resume = {
    control: "resume",
    label: (
      <>
        <Play aria-hidden /> Resume
      </>
    ),
  } as const;
  if (state === "active")
    return [
      {
        control: "pause",
        label: (
          <>
            <Pause aria-hidden /> Pause
          </>
        ),
      },
      cancel,
    ];
  if (state === "paused") return [resume, cancel];
  if (failed === 0) return state === "stopped" ? [resume] : [];
  const words = state === "stopped" ? "Resume, and retry the failures" : "Retry the failures";
  return [
    {
      control: "retry",
      label: (
        <>
          <RotateCw aria-hidden /> {words}
        </>
      ),
    },
  ];
}

/** A run of any kind, with its controls and what it has used. A control refreshes every query of the project. */
export function RunProgress({ run }: { run: RunView | null | undefined }): ReactNode {
  const client = useQueryClient();
  const steer = useMutation({
    mutationFn: ({ id, control }: { id: string; control: Control }) =>
      api<RunView>("POST", `/runs/${id}/${control}`),
    onSuccess: ({ projectId }) => client.invalidateQueries({ queryKey: projectKey(projectId) }),
  });
  if (!run) return null;
  const { doing } = RUN_WORDS[run.kind];
  return (
    <section aria-label={doing} className="card flex shrink-0 flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h2 className="font-medium wrap-anywhere">
          {run.modelName ? `${doing} with ${run.modelName}` : doing}
        </h2>
        <Badge tone={STATES[run.state].tone}>{STATES[run.state].label}</Badge>
        <span className="mr-auto text-sm text-muted">{describeTally(run)}</span>
        {controlsOf(run).map(({ control, label }, place) => (
          // Keyed by its place, so that the focus stays when Pause becomes Resume.
          <Button key={place} small onClick={() => steer.mutate({ id: run.id, control })}>
            {label}
          </Button>
        ))}
      </div>
      {isUnderWay(run) && <ProgressBar label={doing} done={run.total - run.waiting} total={run.total} />}
      {run.note && <p className="text-sm text-muted">{run.note}</p>}
      {(run.usage.length > 0 || run.estimate) && (
        <p className="text-xs text-muted wrap-anywhere">
          {run.usage.map(describeUsage).join(" ")}{" "}
          {run.estimate && `Expected: ${describeEstimate(run.estimate)}`}
        </p>
      )}
      {run.failure && <Notice tone="bad">{run.failure}</Notice>}
      {run.warning && <Notice tone="warn">{run.warning}</Notice>}
      {run.failed > 0 && <Failures run={run} />}
      <ErrorNotice error={steer.error} />
    </section>
  );
}

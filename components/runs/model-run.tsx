"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/lib/client/api";
import { useModels } from "@/lib/client/queries";
import { counted } from "@/lib/formats/count";
import type { ModelChoice } from "@/lib/pipeline/models/models";
import type { RunView } from "@/lib/pipeline/runs/runs";
import { Button } from "../ui/button";
import { Dialog, DialogActions } from "../ui/dialog";
import { Form, SelectField } from "../ui/form";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { ErrorNotice, Loaded } from "../ui/states";

const POLL_MS = 700;

/** For `refetchInterval`. */
export function whileActive(run: RunView | null | undefined): number | false {
  return run?.state === "active" && POLL_MS;
}

interface DialogProps {
  title: string;
  intro: string;
  /** Takes `{modelId}` and starts the run. */
  path: string;
  isAdmin: boolean;
  onStarted: () => unknown;
  onClose: () => void;
}

export function StartRunDialog({ title, intro, path, isAdmin, onStarted, onClose }: DialogProps): ReactNode {
  const models = useModels<ModelChoice>();
  const start = useMutation({
    mutationFn: (modelId: string) => api("POST", path, { body: { modelId }, patient: true }),
    async onSuccess() {
      await onStarted();
      onClose();
    },
  });
  const setUp = (
    <Link href="/models" className="link">
      Set one up
    </Link>
  );
  return (
    <Dialog title={title} intro={intro} onClose={onClose}>
      <Loaded query={models}>
        {(choices) =>
          choices.length === 0 ? (
            <Notice>No model is set up. {isAdmin ? setUp : "Ask an admin to set one up"}.</Notice>
          ) : (
            <Form onSubmit={(values) => start.mutate(values.text("modelId"))}>
              <SelectField name="modelId" label="Model">
                {choices.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </SelectField>
              <ErrorNotice error={start.error} />
              <DialogActions>
                <Button type="submit" variant="primary" busy={start.isPending}>
                  Start
                </Button>
              </DialogActions>
            </Form>
          )
        }
      </Loaded>
    </Dialog>
  );
}

function Failures({ run }: { run: RunView }): ReactNode {
  const { data } = useQuery({
    queryKey: ["run failures", run.id],
    queryFn: () => api<{ clip: string; cause: string }[]>("GET", `/runs/${run.id}/failures`),
  });
  return (
    <Notice tone="warn">
      <details>
        <summary>
          {run.modelName} failed on {counted(run.failed, "clip")}. Start again to retry what is missing.
        </summary>
        <ul>
          {data?.map(({ clip, cause }) => (
            <li key={clip} className="user-text mt-1">
              <bdi className="font-medium">{clip}</bdi>: {cause}
            </li>
          ))}
        </ul>
      </details>
    </Notice>
  );
}

/** A run: live while it works, and afterwards whatever went wrong. `verb` is as in "Polishing". */
export function RunProgress({ verb, run }: { verb: string; run: RunView | null | undefined }): ReactNode {
  const cancel = useMutation({ mutationFn: (id: string) => api("POST", `/runs/${id}/cancel`) });
  if (!run) return null;
  const tally = `${run.done} of ${counted(run.total, "clip")}`;
  if (run.state === "stopped") {
    return (
      <Notice tone="bad">
        {verb} stopped after {tally}. {run.failure}
      </Notice>
    );
  }
  if (run.state !== "active") return run.failed > 0 && <Failures run={run} />;
  return (
    <section aria-label={verb} className="card flex shrink-0 flex-col gap-2.5 p-4">
      <div className="flex items-center gap-3">
        <h2 className="font-medium">
          {verb} with {run.modelName}
        </h2>
        <span className="mr-auto text-sm text-muted">{tally}</span>
        <Button small busy={cancel.isPending} onClick={() => cancel.mutate(run.id)}>
          Stop
        </Button>
      </div>
      <ProgressBar label={verb} done={run.total - run.waiting} total={run.total} />
      {run.note && <p className="text-sm text-muted">{run.note}</p>}
      <ErrorNotice error={cancel.error} />
    </section>
  );
}

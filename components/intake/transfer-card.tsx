import { type ReactNode, useMemo, useSyncExternalStore } from "react";
import type { ImportJob } from "@/lib/client/intake/import-job";
import { stepIdsOf } from "@/lib/client/intake/steps";
import type { Transfer } from "@/lib/client/intake/transfer";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { DropZone } from "./drop-zone";
import { ProblemList } from "./file-line";
import { FileList } from "./file-list";

const PHASES = { sending: "Importing", paused: "Paused", finished: "Finished" };

interface Props {
  projectId: string;
  job: Pick<ImportJob, "add" | "clear">;
  transfer: Transfer;
  withoutSubtitles?: boolean;
}

/** The button that had the focus has gone with the preview. */
function takeFocus(heading: HTMLElement | null): void {
  heading?.focus({ preventScroll: true });
}

export function TransferCard({ projectId, job, transfer, withoutSubtitles }: Props): ReactNode {
  const { preview, subscribe, getState } = transfer;
  const { phase, steps, interruption } = useSyncExternalStore(subscribe, getState, getState);
  const total = useMemo(() => stepIdsOf(preview).length, [preview]);
  const count = (state: string): number => [...steps.values()].filter((step) => step.state === state).length;
  const [done, failed] = [count("done"), count("failed")];
  return (
    <>
      {phase === "finished" && (
        <DropZone hint="Drop more files or a folder here." onChoose={(files) => job.add(files)} />
      )}
      {interruption && <Notice tone="bad">{interruption}</Notice>}
      <section aria-label="Import" className="card">
        <div className="flex flex-wrap items-center gap-2 px-4 py-3">
          <h2 ref={takeFocus} tabIndex={-1} className="mr-auto font-medium outline-none">
            <span role="status" className="sr-only">
              The import is {phase}.
            </span>
            <span>
              {PHASES[phase]}: {done.toLocaleString("en")} of {total.toLocaleString("en")} read
              {failed > 0 && `, ${failed.toLocaleString("en")} not`}
            </span>
          </h2>
          {phase === "paused" && <Button onClick={() => job.clear()}>Stop here</Button>}
          {phase !== "finished" && (
            <Button onClick={() => (phase === "sending" ? transfer.pause() : transfer.start())}>
              {phase === "sending" ? "Pause" : "Resume"}
            </Button>
          )}
          {phase === "finished" && failed > 0 && (
            <Button onClick={() => transfer.start()}>Try those again</Button>
          )}
          {phase === "finished" && done > 0 && (
            <ButtonLink variant="primary" href={`/projects/${projectId}`} onClick={() => job.clear()}>
              Continue
            </ButtonLink>
          )}
          {phase !== "finished" && (
            <ProgressBar label="The whole import" done={done + failed} total={total} />
          )}
        </div>
        <div className="border-t px-4 py-2 empty:hidden">
          <ProblemList problems={preview.problems} />
        </div>
        <FileList preview={preview} steps={steps} withoutSubtitles={withoutSubtitles} />
      </section>
    </>
  );
}

"use client";

import { type ReactNode, useState, useSyncExternalStore } from "react";
import { type ImportJob, importJobOf } from "@/lib/client/intake/import-job";
import { counted } from "@/lib/formats/count";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";
import { DropZone } from "./drop-zone";
import { PreviewCard } from "./preview-card";
import { TransferCard } from "./transfer-card";
import { UnfinishedUploads } from "./unfinished-uploads";

function Choosing({ projectId, job }: { projectId: string; job: ImportJob }): ReactNode {
  const { subscribe, getState } = job.selection;
  const { files, preview, reading, failure } = useSyncExternalStore(subscribe, getState, getState);
  const hint = files.size > 0 ? "Drop more here, such as a folder of subtitles or a manifest." : undefined;
  return (
    <>
      <UnfinishedUploads projectId={projectId} />
      <DropZone hint={hint} onChoose={(chosen) => job.add(chosen)} />
      {failure && (
        <Notice
          tone="bad"
          actions={
            <Button small onClick={() => job.selection.readAgain()}>
              Try again
            </Button>
          }
        >
          {failure}
        </Notice>
      )}
      {reading && !preview && (
        <div className="card flex flex-wrap items-center gap-2 px-4 py-3">
          <p role="status" className="mr-auto font-medium">
            Reading {counted(files.size, "file")}…
          </p>
          <Button onClick={() => job.clear()}>Cancel</Button>
          <ProgressBar label="Reading" {...reading} />
        </div>
      )}
      {preview && <PreviewCard job={job} preview={preview} isStale={reading !== undefined} />}
    </>
  );
}

export function ImportForm({ projectId }: { projectId: string }): ReactNode {
  const [job] = useState(() => importJobOf(projectId));
  const { transfer } = useSyncExternalStore(job.subscribe, job.getState, job.getState);
  if (transfer) return <TransferCard projectId={projectId} job={job} transfer={transfer} />;
  return <Choosing projectId={projectId} job={job} />;
}

"use client";

import Link from "next/link";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { type StudyImportJob, studyImportOf, type StudyImportState } from "@/lib/client/intake/study-import";
import { counted } from "@/lib/formats/count";
import { someNamesOf } from "@/lib/formats/file-names";
import { describeAdded, describeFound } from "@/lib/formats/import-words";
import type { Problem } from "@/lib/formats/problem";
import type { ProjectView } from "@/lib/pipeline/projects";
import { protocolById } from "@/lib/protocols/registry";
import { DropZone } from "../intake/drop-zone";
import { ProblemList } from "../intake/file-line";
import { TransferCard } from "../intake/transfer-card";
import { Button, ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { ProgressBar } from "../ui/progress-bar";

interface CardProps {
  label: string;
  title: string;
  materials?: string[];
  problems?: Problem[];
  children?: ReactNode;
}

function ImportCard({ label, title, materials = [], problems = [], children }: CardProps): ReactNode {
  return (
    <section aria-label={label} aria-busy={label === "Progress"} className="card">
      <div className="flex flex-wrap items-center gap-2 px-4 py-3">
        <p role="status" className="mr-auto font-medium">
          {title}
        </p>
        {children}
      </div>
      <div className="flex flex-col gap-1 border-t px-4 py-2 empty:hidden">
        {materials.length > 0 && (
          <p className="user-text text-xs text-muted">
            Kept with the project: {someNamesOf(materials.map((name) => name.replace(/\/+$/, "")))}
          </p>
        )}
        <ProblemList problems={problems} />
      </div>
    </section>
  );
}

interface Props {
  project: ProjectView;
  job: StudyImportJob;
  state: StudyImportState;
}

function Standing({ project, job, state }: Props): ReactNode {
  const { files, busy, preview, transfer, report } = state;
  const { item } = protocolById(project.protocol).nouns;
  if (busy) {
    const title =
      busy.doing === "reading"
        ? `Reading ${counted(files.size, "file")}…`
        : "Storing… Thousands of records can take a minute.";
    return (
      <ImportCard label="Progress" title={title}>
        <ProgressBar label="Sent" done={Math.round(busy.share * 100)} total={100} />
      </ImportCard>
    );
  }
  if (report) {
    const counts = [
      ...(transfer ? [] : [describeAdded(report.items, item)]),
      ...(report.records.added + report.records.unchanged > 0
        ? [describeAdded(report.records, "record")]
        : []),
    ];
    if (counts.length + report.materials.length + report.problems.length === 0) return null;
    const title = counts.length > 0 ? `${counts.join(". ")}.` : `Beside the ${item}s`;
    return (
      <ImportCard label="Imported" title={title} {...report}>
        {!transfer && (
          <ButtonLink variant="primary" href={`/projects/${project.id}`} onClick={() => job.clear()}>
            Continue
          </ButtonLink>
        )}
      </ImportCard>
    );
  }
  if (!preview || transfer) return null;
  const found = describeFound(preview, item);
  return (
    <ImportCard
      label="Preview"
      title={found ? `Found ${found}` : "Nothing here can be imported"}
      {...preview}
    >
      <Button onClick={() => job.clear()}>Clear</Button>
      <Button variant="primary" disabled={!found} onClick={() => void job.start()}>
        Import
      </Button>
    </ImportCard>
  );
}

export function StudyImportForm({ project, takes }: { project: ProjectView; takes: string }): ReactNode {
  const [job] = useState(() => studyImportOf(project.id));
  const state = useSyncExternalStore(job.subscribe, job.getState, job.getState);
  const { files, transfer, failure } = state;
  const hint = files.size > 0 ? "Drop more files or a folder here." : undefined;
  const clear = (
    <Button small onClick={() => job.clear()}>
      Clear
    </Button>
  );
  return (
    <>
      {!transfer && <DropZone hint={hint} takes={takes} onChoose={(chosen) => job.add(chosen)} />}
      {failure && (
        <Notice tone="bad" actions={clear}>
          {failure}
        </Notice>
      )}
      <Standing project={project} job={job} state={state} />
      {files.size === 0 && protocolById(project.protocol).procedure.medium === "text" && (
        <p className="text-sm text-muted">
          Nothing to import? Participants can write their own, through a{" "}
          <Link href={`/projects/${project.id}/participants`} className="link">
            study link
          </Link>
          .
        </p>
      )}
      {transfer && <TransferCard projectId={project.id} job={job} transfer={transfer} withoutSubtitles />}
    </>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { openAssignment } from "@/lib/client/open-assignment";
import type { SubmitResult } from "@/lib/pipeline/annotation/submit";
import type { ProjectView } from "@/lib/pipeline/projects";
import { Playback } from "../player/playback";
import { TopBar } from "../shell/top-bar";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { EmptyQueue } from "./empty-queue";
import { Workbench } from "./workbench";

interface Props {
  userId: string;
  project: ProjectView;
  /** A verified clip to change, in place of the queue. */
  reviseItemId?: string;
  firstEpisodeId?: string;
}

/** Clip after clip, with no page load between them. */
export function AnnotateScreen({ userId, project, reviseItemId, firstEpisodeId }: Props): ReactNode {
  const router = useRouter();
  const [playback] = useState(() => new Playback());
  const [turn, setTurn] = useState({ number: 0, overtaken: false });
  const opened = useQuery({
    queryKey: ["annotate", project.id, reviseItemId, turn.number],
    queryFn: () => openAssignment(userId, project.id, reviseItemId),
    staleTime: "static",
    structuralSharing: false,
    placeholderData: (previous) => previous,
  });

  function onSubmitted({ verified }: SubmitResult): void {
    if (reviseItemId && verified) router.push(`/projects/${project.id}/validate?item=${reviseItemId}`);
    else setTurn({ number: turn.number + 1, overtaken: !verified });
  }

  const notice = turn.overtaken && (
    <Notice tone="warn">
      Someone else took that clip over, or changed it, while you had it open. Your answers are kept, but
      theirs stand.
    </Notice>
  );

  if (opened.data?.assignment) {
    const open = opened.data;
    return (
      <Workbench
        key={open.assignment.id}
        {...{ project, open, playback, firstEpisodeId, notice, onSubmitted }}
      />
    );
  }
  return (
    <div className="flex h-dvh flex-col">
      <TopBar project={project} place={<h1 className="font-medium">Annotate</h1>} />
      <main className="flex flex-1 flex-col p-3">
        {notice}
        <Loaded query={opened}>
          {(claim) => !claim.assignment && <EmptyQueue projectId={project.id} why={claim.why} />}
        </Loaded>
      </main>
    </div>
  );
}

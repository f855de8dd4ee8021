"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import type { OpenAssignment } from "@/lib/client/open-assignment";
import type { SubmitResult } from "@/lib/pipeline/annotation/submit";
import type { ProjectView } from "@/lib/pipeline/projects";
import { marksOf } from "../chain/marks";
import { ClipPane } from "../player/clip-pane";
import type { Playback } from "../player/playback";
import { TopBar } from "../shell/top-bar";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { KeyBar } from "../ui/key-bar";
import { Notice } from "../ui/notice";
import { ReasonDialog } from "../ui/reason-dialog";
import { ErrorNotice } from "../ui/states";
import { entryTo } from "./cursor";
import { type DeskCommands, deskShortcuts } from "./desk-shortcuts";
import { EpisodePane } from "./episode-pane";
import { PeoplePanel } from "./people-panel";
import { SaveStatus } from "./save-status";
import { type Desk, useDesk } from "./use-desk";
import { useSubmit } from "./use-submit";

const REJECTION = {
  title: "Reject this chain",
  intro: "For a chain that cannot be saved by correcting its fields. Why?",
  verb: "Reject",
  reasons: [
    "The clip shows no such feeling",
    "It repeats another chain",
    "Wrong person or moment",
    "Too little evidence to tell",
  ],
};

const UNSUITABLE = {
  title: "Mark this clip unsuitable",
  intro: "It will yield no chains. Why?",
  verb: "Mark",
  reasons: [
    "No emotional episode in it",
    "A reaction without its cause",
    "A monologue, or exposition only",
    "A highly stylised performance",
    "The video, sound or subtitles are faulty",
  ],
};

interface Props {
  project: ProjectView;
  open: OpenAssignment;
  playback: Playback;
  firstEpisodeId?: string;
  /** About the clip before this one. */
  notice: ReactNode;
  onSubmitted: (result: SubmitResult) => void;
}

function Refusal({ message }: { message: string }): ReactNode {
  const reload = (
    <Button small onClick={() => location.reload()}>
      Reload the clip
    </Button>
  );
  return (
    <Notice tone="bad" actions={reload}>
      An edit was not saved. {message}
    </Notice>
  );
}

function DeskClip({ desk, open, playback }: Pick<Props, "open" | "playback"> & { desk: Desk }): ReactNode {
  const kept = desk.episodes.filter((episode) => episode.rejection === null);
  return (
    <ClipPane
      clip={open.assignment.clip}
      playback={playback}
      anchor={desk.episode?.summary.span}
      marks={kept.flatMap((episode) =>
        marksOf(episode.id, episode.number, episode.summary, episode === desk.episode),
      )}
      onSelectMark={(id) => {
        const episode = kept.find((each) => each.id === id);
        if (episode && episode !== desk.episode) desk.goTo(entryTo(episode, desk.fields));
      }}
      tabs={{ People: <PeoplePanel desk={desk} /> }}
    />
  );
}

export function Workbench({
  project,
  open,
  playback,
  firstEpisodeId,
  notice,
  onSubmitted,
}: Props): ReactNode {
  const { id, kind, clip, drafter, progress } = open.assignment;
  const desk = useDesk(open, firstEpisodeId);
  const { submit, busy, error, obstacles } = useSubmit(desk, id, onSubmitted);
  const [asking, setAsking] = useState<"rejection" | "unsuitable">();
  const submitButton = useRef<HTMLButtonElement>(null);
  const { episode, place } = desk;
  const isSuitable = desk.answers.unsuitable === null;

  useEffect(() => {
    if (place.field === null) submitButton.current?.focus();
  }, [place]);

  function setUnsuitable(reason: string | null): void {
    desk.sheet.change([{ type: "unsuitable", reason }]);
    desk.goTo(episode && reason === null ? entryTo(episode, desk.fields) : { ...place, field: null });
  }

  const commands: DeskCommands = {
    submit,
    markUnsuitable: () => (isSuitable ? setAsking("unsuitable") : setUnsuitable(null)),
    rejectEpisode() {
      if (!episode || !isSuitable) return;
      if (episode.rejection !== null) desk.rejectEpisode(null);
      else if (episode.draft) setAsking("rejection");
      else desk.removeEpisode();
    },
  };

  const where = (
    <>
      <h1 className="max-w-72 truncate font-medium">{clip.key}</h1>
      {kind === "revision" ? (
        <Badge tone="accent">Changing verified chains</Badge>
      ) : (
        <span className="text-sm text-muted">
          {progress.done} of {progress.total} done
        </span>
      )}
    </>
  );

  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      <TopBar project={project} place={where}>
        <SaveStatus outbox={desk.sheet.outbox} />
        {isSuitable && <Button onClick={commands.markUnsuitable}>Unsuitable clip</Button>}
        <Button ref={submitButton} variant="primary" busy={busy} onClick={submit}>
          {kind === "revision" ? "Submit changes" : "Submit and next"}
        </Button>
      </TopBar>
      <main
        inert={busy}
        className="grid min-h-0 flex-1 gap-3 px-3 py-2 lg:grid-cols-[minmax(0,42fr)_minmax(0,58fr)]"
      >
        <DeskClip desk={desk} open={open} playback={playback} />
        <section aria-label="Annotation" className="flex min-h-0 min-w-0 flex-col gap-1.5">
          {notice}
          <ErrorNotice error={error} />
          {desk.refusal && <Refusal message={desk.refusal} />}
          {obstacles.length > 0 && (
            <Notice tone="warn">
              Not ready to submit.{" "}
              {obstacles
                .slice(0, 4)
                .map(({ message }) => message)
                .join(" ")}
            </Notice>
          )}
          <EpisodePane desk={desk} drafter={drafter} playback={playback} commands={commands} />
        </section>
      </main>
      <KeyBar paused={busy} shortcuts={deskShortcuts(desk, playback, commands)} />
      {asking === "rejection" && (
        <ReasonDialog {...REJECTION} onChoose={desk.rejectEpisode} onClose={() => setAsking(undefined)} />
      )}
      {asking === "unsuitable" && (
        <ReasonDialog {...UNSUITABLE} onChoose={setUnsuitable} onClose={() => setAsking(undefined)} />
      )}
    </div>
  );
}

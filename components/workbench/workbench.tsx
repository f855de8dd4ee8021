"use client";

import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import type { ClipView } from "@/lib/pipeline/clip";
import { playbackOf } from "../player/held-video";
import type { Playback } from "../player/playback";
import { playbackShortcuts } from "../player/playback-shortcuts";
import { reasoningKey } from "../reasoning/reasoning-panel";
import { KeyBar } from "../ui/key-bar";
import { Notice } from "../ui/notice";
import { AssignmentNotice } from "./assignment-notice";
import { DeskBar } from "./desk-bar";
import { DeskClip, type Panel } from "./desk-clip";
import { DeskDialogs } from "./desk-dialogs";
import { EpisodePane } from "./episode-pane";
import { clipKeys } from "./keys/clip-keys";
import { evidenceKeys, quotingOn } from "./keys/evidence-keys";
import { fieldKeys } from "./keys/field-keys";
import { Refusal } from "./refusal";
import type { DeskProps } from "./sitting-screen";
import { useTranscript } from "./subtitles/use-transcript";
import { hasPlayed } from "./use-activity";
import { useCommands } from "./use-commands";
import { type Desk, useDesk } from "./use-desk";

const MOST_OBSTACLES_SHOWN = 4;
/** A seek keeps the decoder busy, so the key that led to it is painted first. */
const SEEK_DELAY_MS = 30;

interface Props extends DeskProps<ClipView> {
  firstEpisodeId?: string;
}

/** Nobody can judge an anchor unseen, so coming to it plays it, and watching costs no key. */
function usePlayOnArrival(desk: Desk, playback: Playback): void {
  const starting = useRef<ReturnType<typeof setTimeout>>(undefined);
  const playIfDue = useEffectEvent(() => {
    const { field, openEpisode: episode } = desk;
    const isDue =
      field?.kind === "span" && episode?.unjudged.includes(field) && !hasPlayed(episode, playback);
    const span = isDue && !desk.editing ? episode?.summary.span : undefined;
    if (span) starting.current = setTimeout(() => playback.playStretches(span), SEEK_DELAY_MS);
  });
  useEffect(() => playIfDue(), [desk.place.episodeId, desk.place.field]);
  useEffect(() => () => clearTimeout(starting.current), []);
}

export function Workbench({ project, sitting, open, firstEpisodeId, reports }: Props): ReactNode {
  const playback = playbackOf(open.assignment.clip);
  const desk = useDesk(open, firstEpisodeId);
  const commands = useCommands(desk, playback, (ending) => void sitting.finish(ending));
  const transcript = useTranscript(desk.tracks, playback);
  const quoting = quotingOn(desk, transcript, playback);
  const [panel, setPanel] = useState<Panel>("Subtitles");
  const [citingFrom, setCitingFrom] = useState<number>();
  const shift = (): void => commands.ask("shift");
  const toggle = (other: Panel): void => setPanel(panel === other ? "Subtitles" : other);
  usePlayOnArrival(desk, playback);

  const keys = {
    "The field": fieldKeys(desk, project.acceptTogether, () => commands.ask("history")),
    "The video": playbackShortcuts(
      playback,
      desk.episode?.summary.span,
      (desk.field && desk.episode?.evidence[desk.field.key]) ?? desk.grounds.cited,
    ),
    "Anchor and evidence": evidenceKeys(desk, quoting, playback, { start: citingFrom, set: setCitingFrom }),
    Subtitles: [
      ...transcript.shortcuts,
      { keys: ["shift+t"], shown: "Shift T", does: "Shift the whole track", run: shift },
    ],
    "Chains and the clip": [
      ...clipKeys(desk, commands, () => toggle("People")),
      ...(desk.assignment.reasoning ? [reasoningKey(() => toggle("Reasoning"))] : []),
    ],
  };

  return (
    <div className="flex min-h-dvh flex-col lg:h-dvh">
      <DeskBar project={project} desk={desk} commands={commands} saving={sitting.saving} />
      <main className="grid min-h-0 flex-1 grid-cols-1 gap-3 px-3 py-2 lg:grid-cols-[minmax(0,42fr)_minmax(0,58fr)]">
        <DeskClip
          {...{ desk, playback, transcript, quoting, citingFrom, panel }}
          onPanel={setPanel}
          onShift={shift}
        />
        <section aria-label="Annotation" className="flex min-h-0 min-w-0 flex-col gap-1.5">
          {reports}
          <AssignmentNotice assignment={desk.assignment} />
          <Refusal sheet={desk.sheet} sitting={sitting} />
          {commands.unfinished.length > 0 && (
            <Notice tone="warn">
              Not ready to submit. {commands.unfinished.slice(0, MOST_OBSTACLES_SHOWN).join(" ")}
            </Notice>
          )}
          <EpisodePane desk={desk} playback={playback} commands={commands} />
        </section>
      </main>
      <KeyBar groups={keys} />
      <DeskDialogs {...{ project, desk, commands, playback }} track={transcript.tracks.track} />
    </div>
  );
}

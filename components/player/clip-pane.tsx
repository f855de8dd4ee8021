"use client";

import { type ReactNode, useState } from "react";
import type { Cue } from "@/lib/formats/cue";
import type { ClipView } from "@/lib/pipeline/clip";
import type { Span } from "@/lib/protocols/field";
import { useLater } from "../ui/use-later";
import { useSteadyData, useSteadyHandler } from "../ui/use-steady";
import { Controls } from "./controls";
import type { Playback, Stretch } from "./playback";
import { type Mark, type Observed, timelineHeight } from "./timeline/mark";
import type { TrackChoice } from "./use-track";
import { Video } from "./video";

const NO_CUES: readonly Cue[] = [];
const loadTimeline = (): Promise<typeof import("./timeline/timeline")> => import("./timeline/timeline");

interface Props {
  clip: ClipView;
  playback: Playback;
  tracks: TrackChoice;
  anchor: Span | undefined;
  marks: readonly Mark[];
  observed?: readonly Observed[];
  evidence?: readonly Stretch[];
  onSelectMark?: (id: string) => void;
  onMoveMark?: (id: string, stretch: Stretch) => void;
  /** The head of the card under the timeline, before the choice of track. */
  heading: ReactNode;
  children: ReactNode;
}

function TrackSelect({ tracks, track, choose }: TrackChoice): ReactNode {
  if (tracks.length < 2) return null;
  return (
    <select
      aria-label="Subtitle track"
      value={track?.language}
      onChange={(event) => choose(event.target.value)}
      className="h-6 rounded bg-card text-muted"
    >
      {tracks.map(({ id, language }) => (
        <option key={id} value={language}>
          {language || "default"}
        </option>
      ))}
    </select>
  );
}

/** The left of both work screens: the video stays in view, and what is under it scrolls. */
export function ClipPane(props: Props): ReactNode {
  const { clip, playback, tracks } = props;
  // A verdict seldom moves any of these, and then the player and the timeline are left alone.
  const { anchor, marks } = useSteadyData({ anchor: props.anchor, marks: props.marks });
  const evidence = useSteadyData(props.evidence ?? []);
  const observed = useSteadyData(props.observed ?? []);
  const onSelect = useSteadyHandler(props.onSelectMark);
  const onMove = useSteadyHandler(props.onMoveMark);
  const [captioned, setCaptioned] = useState(true);
  const later = useLater(loadTimeline);
  const cues = tracks.track?.cues ?? NO_CUES;

  return (
    <section aria-label="Clip" className="flex min-h-0 min-w-0 flex-col gap-2">
      <div className="card shrink-0 overflow-hidden">
        <Video captions={captioned ? cues : NO_CUES} playback={playback} />
        <Controls
          playback={playback}
          duration={clip.duration}
          anchor={anchor}
          captioned={captioned}
          onCaptioned={setCaptioned}
        />
        <div
          style={{
            height: timelineHeight(new Set(marks.map((mark) => mark.lane)).size, observed.length > 0),
          }}
        >
          {later && (
            <later.Timeline {...{ clip, playback, cues, marks, observed, evidence, onSelect, onMove }} />
          )}
        </div>
      </div>
      <div className="card flex min-h-24 flex-1 flex-col overflow-hidden">
        <div className="flex h-8 shrink-0 items-center gap-1 border-b px-1.5 text-sm">
          {props.heading}
          <TrackSelect {...tracks} />
        </div>
        {props.children}
      </div>
    </section>
  );
}

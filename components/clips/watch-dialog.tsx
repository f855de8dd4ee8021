"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { api } from "@/lib/client/api";
import type { Cue } from "@/lib/formats/cue";
import { formatTime } from "@/lib/formats/time";
import type { ClipView } from "@/lib/pipeline/clip";
import { useTrack } from "../player/use-track";
import { Dialog } from "../ui/dialog";
import { SelectField } from "../ui/form";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";

export interface Watched {
  id: string;
  key: string;
  /** Where to begin, in seconds. */
  start?: number;
}

interface LinesProps {
  cues: readonly Cue[];
  time: number;
  onSeek: (time: number) => void;
}

function Lines({ cues, time, onSeek }: LinesProps): ReactNode {
  const current = useRef<HTMLButtonElement>(null);
  const spoken = cues.findLastIndex(({ start }) => start <= time + 0.01);
  useEffect(() => {
    current.current?.scrollIntoView({ block: "nearest" });
  }, [spoken]);
  if (cues.length === 0) return <p className="text-sm text-muted">This clip has no subtitles.</p>;
  return (
    <ol aria-label="Subtitles" className="max-h-44 overflow-y-auto text-sm">
      {cues.map(({ start, speaker, text }, line) => (
        <li key={line}>
          <button
            type="button"
            ref={line === spoken ? current : undefined}
            aria-current={line === spoken || undefined}
            onClick={() => onSeek(start)}
            className="flex w-full gap-3 rounded-md px-2 py-1 text-left -outline-offset-2 hover:bg-well aria-[current]:bg-accent-soft"
          >
            <span className="text-muted tabular-nums">{formatTime(start)}</span>
            <span className="user-text min-w-0">{speaker ? `${speaker}: ${text}` : text}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

/** The browser's own player: a list needs none of the workbench's, and so does not load it. */
function Player({ clip, start }: { clip: ClipView; start: number }): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const [time, setTime] = useState(start);
  const [failed, setFailed] = useState(false);
  const { tracks, track, choose } = useTrack(clip.tracks);
  // So that Space and the arrow keys steer it at once.
  useEffect(() => video.current?.focus(), []);

  function seek(to: number): void {
    if (video.current) video.current.currentTime = to;
  }

  return (
    <div className="flex flex-col gap-3">
      <video
        ref={video}
        src={`${clip.videoUrl}#t=${start}`}
        controls
        autoPlay
        playsInline
        tabIndex={0}
        onTimeUpdate={(event) => setTime(event.currentTarget.currentTime)}
        onError={() => setFailed(true)}
        className="aspect-video w-full rounded-lg bg-black"
      />
      {failed && <Notice tone="bad">The video did not load. Check the connection, and open it again.</Notice>}
      {tracks.length > 1 && (
        <SelectField
          name="track"
          label="Subtitle track"
          value={track?.language}
          onChange={(event) => choose(event.target.value)}
        >
          {tracks.map(({ id, language }) => (
            <option key={id} value={language}>
              {language || "default"}
            </option>
          ))}
        </SelectField>
      )}
      <Lines cues={track?.cues ?? []} time={time} onSeek={seek} />
    </div>
  );
}

export function WatchDialog({ clip, onClose }: { clip: Watched; onClose: () => void }): ReactNode {
  const query = useQuery({
    queryKey: ["clip", clip.id],
    queryFn: () => api<ClipView>("GET", `/items/${clip.id}`),
  });
  return (
    <Dialog title={clip.key} wide onClose={onClose}>
      <Loaded query={query}>{(view) => <Player clip={view} start={clip.start ?? 0} />}</Loaded>
    </Dialog>
  );
}

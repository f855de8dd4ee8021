import { Captions } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Step } from "@/lib/client/intake/steps";
import type { TrackPreview } from "@/lib/formats/collection/preview";
import type { Reading } from "@/lib/formats/collection/track";
import { counted } from "@/lib/formats/count";
import { describeProblem } from "@/lib/formats/problem";
import { FORMAT_NAMES, type Tier } from "@/lib/formats/subtitles/source";
import { formatTime } from "@/lib/formats/time";
import { Button } from "../ui/button";
import { FileLine } from "./file-line";

/** `alike` extends the choice to every file that it could be made for. */
export type OnRead = (track: TrackPreview, reading: Reading, alike?: boolean) => void;

function EncodingChoice({ track, onRead }: { track: TrackPreview; onRead: OnRead }): ReactNode {
  const { path, encoding, otherEncodings = [] } = track;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <label className="flex min-w-0 items-center gap-2">
        Encoding<span className="sr-only"> of {path}</span>
        <select
          className="control h-7 w-72 min-w-0"
          value={encoding}
          onChange={({ target }) => onRead(track, { encoding: target.value })}
        >
          <option>{encoding}</option>
          {otherEncodings.map((other) => (
            <option key={other.encoding} value={other.encoding}>
              {other.encoding}: {other.sample}
            </option>
          ))}
        </select>
      </label>
      <Button small onClick={() => onRead(track, { encoding }, true)}>
        Use for all that are not Unicode
      </Button>
    </div>
  );
}

function TierChoice({
  track,
  tiers,
  onRead,
}: {
  track: TrackPreview;
  tiers: Tier[];
  onRead: OnRead;
}): ReactNode {
  const read = tiers.filter(({ isRead }) => isRead).map(({ name }) => name);
  const toggled = (name: string): string[] =>
    read.includes(name) ? read.filter((each) => each !== name) : [...read, name];
  return (
    <div
      role="group"
      aria-label={`Tiers of ${track.path}`}
      className="flex flex-wrap items-center gap-x-3 gap-y-1"
    >
      Tiers
      {tiers.map(({ name, cueCount, isRead }) => (
        <label key={name} className="user-text flex min-h-6 items-center gap-1.5">
          <input type="checkbox" checked={isRead} onChange={() => onRead(track, { tiers: toggled(name) })} />
          {name} <span className="text-muted">{cueCount}</span>
        </label>
      ))}
      <Button small onClick={() => onRead(track, { tiers: read }, true)}>
        Use for all with these tiers
      </Button>
    </div>
  );
}

function TrackText({ track, onRead }: { track: TrackPreview; onRead: OnRead }): ReactNode {
  const { sample, otherEncodings, tiers = [] } = track;
  return (
    <div className="flex flex-col gap-2 rounded-lg bg-well p-2.5 text-xs">
      {sample.map(({ start, speaker, text }, index) => (
        <p key={index} className="flex gap-2">
          <span className="text-muted tabular-nums">{formatTime(start, 1)}</span>
          <span dir="auto" className="user-text line-clamp-2">
            {speaker ? `${speaker}: ${text}` : text}
          </span>
        </p>
      ))}
      {otherEncodings && <EncodingChoice track={track} onRead={onRead} />}
      {tiers.length > 1 && <TierChoice track={track} tiers={tiers} onRead={onRead} />}
    </div>
  );
}

interface Props {
  track: TrackPreview;
  /** The clip that it is for, where it is not listed under it. */
  clip?: string;
  step?: Step;
  /** Given for as long as choices can be made. */
  onRead?: OnRead;
}

export function TrackLine({ track, clip, step, onRead }: Props): ReactNode {
  const { path, language, format, encoding, cueCount, isDoubtful, tiers = [], problems } = track;
  const [isOpen, setOpen] = useState(isDoubtful ?? tiers.length > 1);
  const toggle = (
    <Button small variant="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
      {isOpen ? "Hide text" : "Show text"}
      <span className="sr-only"> of {path}</span>
    </Button>
  );
  return (
    <FileLine
      icon={Captions}
      path={path}
      facts={[
        clip && `for ${clip}`,
        language,
        ...(format ? [FORMAT_NAMES[format], encoding, counted(cueCount, "cue")] : []),
      ]}
      problems={problems}
      refusal={format ? undefined : problems.map(describeProblem).join("\n")}
      standing={onRead && toggle}
      step={step}
    >
      {onRead && isOpen && <TrackText track={track} onRead={onRead} />}
    </FileLine>
  );
}

import { Film, ListTree } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Step, stepId, stepIdsOfClip, type Steps } from "@/lib/client/intake/steps";
import { formatBytes } from "@/lib/formats/byte-size";
import { describeCut } from "@/lib/formats/collection/cut";
import type { ClipPreview, Preview, TrackPreview } from "@/lib/formats/collection/preview";
import { formatTime } from "@/lib/formats/time";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { FileLine } from "./file-line";
import { type OnRead, TrackLine } from "./track-line";

interface Props {
  preview: Preview;
  steps?: Steps;
  onRead?: OnRead;
  /** The project takes none, so none is missed. */
  withoutSubtitles?: boolean;
}

interface Entry {
  id: string;
  needsLook: boolean;
  isSending: boolean;
  draw: () => ReactNode;
}

const PAGE = 50;
const MOST_FACTS = 5;

function factsOf(
  { cut, isTrimmed, seconds, bytes, metadata = {}, subtitles }: ClipPreview,
  withoutSubtitles = false,
): (string | false)[] {
  const length = seconds !== undefined && seconds > 0 && formatTime(seconds);
  const told = Object.entries(metadata).filter(
    ([, value]) => typeof value === "string" || typeof value === "number",
  );
  return [
    cut && !isTrimmed ? describeCut(cut) : length,
    isTrimmed && "trimmed already",
    formatBytes(bytes),
    !withoutSubtitles && subtitles.length === 0 && "no subtitle file",
    ...told.slice(0, MOST_FACTS).map(([name, value]) => `${name}: ${String(value).slice(0, 40)}`),
  ];
}

function ClipLines({
  clip,
  steps,
  onRead,
  withoutSubtitles,
}: { clip: ClipPreview } & Omit<Props, "preview">): ReactNode {
  const { key, video, refusal, isHeld, subtitles } = clip;
  const waiting = steps && <span className="text-xs leading-6 text-muted">Waiting</span>;
  return (
    <FileLine
      icon={Film}
      title={key}
      path={video}
      facts={factsOf(clip, withoutSubtitles)}
      refusal={refusal}
      standing={waiting ?? (isHeld && <Badge>Already here</Badge>)}
      step={steps?.get(stepId(video, key))}
    >
      {subtitles.map((track) => (
        <TrackLine
          key={track.path}
          track={track}
          step={steps?.get(stepId(track.path, key))}
          onRead={onRead}
        />
      ))}
    </FileLine>
  );
}

function hasFindings(step: Step | undefined): boolean {
  return step?.state === "failed" || (step?.state === "done" && step.report.problems.length > 0);
}

function entriesOf({ preview, steps, onRead, withoutSubtitles }: Props): Entry[] {
  function entry(ids: string[], isFlagged: boolean, draw: () => ReactNode): Entry {
    const own = ids.map((id) => steps?.get(id));
    const isSending = own.some((step) => step?.state === "sending");
    return { id: ids.join(), needsLook: isFlagged || own.some(hasFindings), isSending, draw };
  }
  const isFlagged = ({ problems }: TrackPreview): boolean => problems.length > 0;
  return [
    ...preview.clips.map((clip) =>
      entry(stepIdsOfClip(clip), clip.refusal !== undefined || clip.subtitles.some(isFlagged), () => (
        <ClipLines {...{ clip, steps, onRead, withoutSubtitles }} />
      )),
    ),
    ...preview.looseSubtitles.map((track) => {
      const id = stepId(track.path, track.key);
      return entry([id], isFlagged(track), () => (
        <TrackLine track={track} clip={track.key} step={steps?.get(id)} onRead={onRead} />
      ));
    }),
    ...preview.chainFiles.map(({ path, refusal }) =>
      entry([stepId(path)], refusal !== undefined, () => (
        <FileLine
          icon={ListTree}
          path={path}
          facts={["chains"]}
          noun="chain"
          refusal={refusal}
          step={steps?.get(stepId(path))}
        />
      )),
    ),
  ];
}

/** Every clip with its subtitles, before, during and after an import. What is being sent is always in view. */
export function FileList(props: Props): ReactNode {
  const [onlyFlagged, setOnlyFlagged] = useState(false);
  const [limit, setLimit] = useState(PAGE);
  const entries = entriesOf(props);
  const flagged = entries.filter(({ needsLook }) => needsLook);
  const listed = onlyFlagged ? flagged : entries;
  const shown = listed.slice(0, limit);
  const sendingElsewhere = entries.filter((entry) => entry.isSending && !shown.includes(entry));
  return (
    <>
      {(flagged.length > 0 || onlyFlagged) && (
        <label className="flex min-h-9 items-center gap-2 border-t px-4 text-sm">
          <input
            type="checkbox"
            checked={onlyFlagged}
            onChange={({ target }) => setOnlyFlagged(target.checked)}
          />
          Only the {flagged.length.toLocaleString("en")} with warnings or errors
        </label>
      )}
      <ul aria-label="Files" className="divide-y border-t text-sm empty:hidden">
        {[...sendingElsewhere, ...shown].map(({ id, draw }) => (
          <li key={id} className="px-4 py-2">
            {draw()}
          </li>
        ))}
      </ul>
      {listed.length > limit && (
        <div className="flex items-center gap-3 border-t px-4 py-2 text-sm text-muted">
          <Button onClick={() => setLimit(limit * 4)}>Show more</Button>
          {limit.toLocaleString("en")} of {listed.length.toLocaleString("en")} shown
        </div>
      )}
    </>
  );
}

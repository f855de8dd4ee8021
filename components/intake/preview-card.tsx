import { Table2 } from "lucide-react";
import type { ReactNode } from "react";
import type { ImportJob } from "@/lib/client/intake/import-job";
import { formatBytes } from "@/lib/formats/byte-size";
import { clipsByVideo } from "@/lib/formats/collection/clips-by-video";
import type { Preview, TrackPreview } from "@/lib/formats/collection/preview";
import type { Reading } from "@/lib/formats/collection/track";
import { counted } from "@/lib/formats/count";
import { Button } from "../ui/button";
import { FileLine, ProblemList } from "./file-line";
import { FileList } from "./file-list";

const MOST_TABLES = 10;

function tracksOf({ clips, looseSubtitles }: Preview): TrackPreview[] {
  return [...clips.flatMap(({ subtitles, refusal }) => (refusal ? [] : subtitles)), ...looseSubtitles];
}

function summaryOf(preview: Preview): { text: string; isEmpty: boolean } {
  const clips = preview.clips.filter(({ refusal }) => !refusal);
  const unsent = [...clipsByVideo(clips).values()].filter((own) => !own.some(({ isHeld }) => isHeld));
  const bytes = unsent.reduce((sum, [first]) => sum + (first?.bytes ?? 0), 0);
  const counts = [
    [clips.length, "clip"],
    [tracksOf(preview).filter(({ cueCount }) => cueCount > 0).length, "subtitle track"],
    [preview.chainFiles.filter(({ refusal }) => !refusal).length, "chain file"],
  ] as const;
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => counted(count, noun));
  const text = [...parts, ...(bytes > 0 ? [`${formatBytes(bytes)} of video to send`] : [])].join(", ");
  return { text, isEmpty: parts.length === 0 };
}

function canTake({ otherEncodings, tiers = [] }: TrackPreview, reading: Reading): boolean {
  if (!reading.tiers) return otherEncodings !== undefined;
  return tiers.length > 0 && reading.tiers.every((wanted) => tiers.some(({ name }) => name === wanted));
}

function Tables({ preview, job }: { preview: Preview; job: ImportJob }): ReactNode {
  const { manifests, otherTables, problems } = preview;
  const choice = (path: string, isManifest: boolean): ReactNode => (
    <Button small onClick={() => job.selection.takeAsManifest(path, !isManifest)}>
      {isManifest ? "Do not use" : "Use as a manifest"}
      <span className="sr-only">: {path}</span>
    </Button>
  );
  const ofOthers = problems.filter(({ file }) => !manifests.some(({ path }) => path === file));
  return (
    <div className="flex flex-col gap-2 border-t px-4 py-2 text-sm empty:hidden">
      {manifests.map(({ path, clipCount }) => (
        <FileLine
          key={path}
          icon={Table2}
          path={path}
          facts={["manifest", counted(clipCount, "clip")]}
          problems={problems.filter(({ file }) => file === path)}
          standing={choice(path, true)}
        />
      ))}
      {otherTables.slice(0, MOST_TABLES).map((path) => (
        <FileLine
          key={path}
          icon={Table2}
          path={path}
          facts={["passed over"]}
          standing={choice(path, false)}
        />
      ))}
      {otherTables.length > MOST_TABLES && (
        <p className="text-xs text-muted">
          And {counted(otherTables.length - MOST_TABLES, "more table")}, passed over.
        </p>
      )}
      <ProblemList problems={ofOthers} />
    </div>
  );
}

export function PreviewCard({
  job,
  preview,
  isStale,
}: {
  job: ImportJob;
  preview: Preview;
  isStale: boolean;
}): ReactNode {
  const { text, isEmpty } = summaryOf(preview);

  function onRead(track: TrackPreview, reading: Reading, alike = false): void {
    const tracks = alike ? tracksOf(preview).filter((other) => canTake(other, reading)) : [track];
    job.selection.readAs(
      tracks.map(({ path }) => path),
      reading,
    );
  }

  return (
    <section aria-label="Preview" aria-busy={isStale} className="card">
      <div className="flex flex-wrap items-center gap-2 px-4 py-3">
        <div role="status" className="mr-auto">
          <h2 className="font-medium">{isEmpty ? "Nothing here can be imported" : text}</h2>
          <p className="text-xs text-muted">Nothing has been sent yet.</p>
        </div>
        <Button onClick={() => job.clear()}>Clear</Button>
        <Button variant="primary" disabled={isEmpty || isStale} busy={isStale} onClick={() => job.start()}>
          Import
        </Button>
      </div>
      <Tables preview={preview} job={job} />
      <FileList preview={preview} onRead={onRead} />
    </section>
  );
}

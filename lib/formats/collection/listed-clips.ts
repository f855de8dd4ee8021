import { counted } from "../count";
import { clipKeyOf, fileNameOf, foldKey } from "../file-names";
import type { Manifest } from "../manifest";
import { findManifestFiles, type ManifestClip } from "../manifest-files";
import type { PairedClip } from "../pairing";
import { inLineOrder, type Problem, quoted } from "../problem";
import type { Cut } from "./cut";

export interface PlannedClip extends PairedClip {
  cut?: Cut;
  metadata?: Record<string, unknown>;
}

export interface Listing {
  path: string;
  clips: PlannedClip[];
  problems: Problem[];
}

const TRIMS = /^trims\.json$/i;
/** They list all of Social-IQ, of which nobody can still download every video. */
const SOCIAL_IQ = /^(trims|original_split)\.json$/i;

function plannedClipOf({ start, end, line, ...clip }: ManifestClip, unlessTrimmed: boolean): PlannedClip {
  if (!start && end === undefined) return clip;
  return { ...clip, cut: { start: start ?? 0, end, ...(unlessTrimmed && { unlessTrimmed }) } };
}

/** The clips of one manifest, with their files. */
export function listingOf(path: string, manifest: Manifest, paths: readonly string[]): Listing {
  const isTrims = TRIMS.test(fileNameOf(path));
  const found = findManifestFiles(manifest.rows, path, paths);
  const missing = SOCIAL_IQ.test(fileNameOf(path))
    ? found.problems.filter(({ message }) => message.includes("is not among"))
    : [];
  const summary: Problem = {
    severity: found.clips.length > 0 ? "warning" : "error",
    message: `No video is here for ${missing.length.toLocaleString("en")} of its ${counted(manifest.rows.length, "id")}.`,
  };
  const problems = [
    ...manifest.problems,
    ...found.problems.filter((problem) => !missing.includes(problem)),
    ...(missing.length > 0 ? [summary] : []),
  ];
  return {
    path,
    clips: found.clips.map((clip) => plannedClipOf(clip, isTrims)),
    problems: inLineOrder(problems).map((problem) => ({ ...problem, file: path })),
  };
}

function disagreementOf(a: PlannedClip, b: PlannedClip): string | undefined {
  if (a.video !== b.video) return "video";
  const isCutElsewhere = a.cut && b.cut && (a.cut.start !== b.cut.start || a.cut.end !== b.cut.end);
  return isCutElsewhere ? "stretch" : undefined;
}

function combined(a: PlannedClip, b: PlannedClip): PlannedClip {
  const others = b.subtitles.filter(({ language }) => !a.subtitles.some((own) => own.language === language));
  const metadata = { ...b.metadata, ...a.metadata };
  return { ...a, cut: a.cut ?? b.cut, subtitles: [...a.subtitles, ...others], metadata };
}

/** Releases keep a source's clips in one split, so that no scene of a film is in two. */
function withSource(clip: PlannedClip): PlannedClip {
  return clip.cut ? { ...clip, metadata: { source: clipKeyOf(clip.video), ...clip.metadata } } : clip;
}

/** One clip an id. Two manifests may each tell a part: one the stretch, another the split. */
export function mergeListings(listings: readonly Listing[]): { clips: PlannedClip[]; problems: Problem[] } {
  const merged = new Map<string, { clip: PlannedClip; path: string }>();
  const problems: Problem[] = [];
  for (const { path, clips } of listings) {
    for (const clip of clips) {
      const first = merged.get(foldKey(clip.key));
      const difference = first && disagreementOf(first.clip, clip);
      if (!first) merged.set(foldKey(clip.key), { clip, path });
      else if (!difference) first.clip = combined(first.clip, clip);
      else {
        const message = `${quoted(clip.key)} is left out here: ${first.path} gives that id another ${difference}.`;
        problems.push({ severity: "error", file: path, message });
      }
    }
  }
  return { clips: [...merged.values()].map(({ clip }) => withSource(clip)), problems };
}

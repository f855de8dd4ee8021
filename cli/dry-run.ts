import { describeCut } from "@/lib/formats/collection/cut";
import {
  type ClipPreview,
  type HeldClip,
  previewImport,
  problemsOf,
  type TrackPreview,
} from "@/lib/formats/collection/preview";
import { counted } from "@/lib/formats/count";
import { checkChains } from "@/lib/pipeline/intake/chains";
import { heldClips } from "@/lib/pipeline/intake/holdings";
import type { IncomingFile } from "@/lib/pipeline/intake/limits";
import type { FolderScan } from "@/lib/pipeline/intake/local-files";
import { findProjectByName } from "@/lib/pipeline/projects";
import { config } from "@/lib/platform/config";
import { authorize, OPERATOR } from "@/lib/team/access";
import { dataFolderOf, hasDatabase, withDataFolder } from "./data-folder";
import { printResult, reportProblems, writeData } from "./output";
import { type ProjectOptions, withProject } from "./project";
import type { ReadingOptions } from "./reading-options";

type Options = ProjectOptions & ReadingOptions & { json?: boolean };

/** A dry run makes neither a data folder nor a project. */
async function clipsOfProject(options: Options): Promise<HeldClip[]> {
  if (!hasDatabase(dataFolderOf(options))) return [];
  return withDataFolder(options, async () => {
    const project = await findProjectByName(OPERATOR, options.project);
    return project ? heldClips(project.id) : [];
  });
}

function outcomeOf({ refusal, isHeld }: ClipPreview): "refused" | "present" | "new" {
  if (refusal) return "refused";
  return isHeld ? "present" : "new";
}

function trackLine({ path, language, encoding, cueCount }: TrackPreview): string {
  return `${path} (${[language, encoding, counted(cueCount, "cue")].filter(Boolean).join(", ")})`;
}

function clipLines(clip: ClipPreview): string[] {
  const stretch = clip.cut && (clip.isTrimmed ? "trimmed already" : describeCut(clip.cut));
  return [
    `${outcomeOf(clip).padEnd(8)}${clip.key}: ${[clip.video, stretch].filter(Boolean).join(", ")}`,
    ...clip.subtitles.map((track) => `          ${trackLine(track)}`),
  ];
}

function trackJson({ path, language, format, encoding, cueCount }: TrackPreview): object {
  return { file: path, language, format, encoding, cues: cueCount };
}

function clipJson(clip: ClipPreview): object {
  const { start, end } = (clip.isTrimmed ? undefined : clip.cut) ?? {};
  const { key: id, video, metadata = {}, subtitles } = clip;
  return { id, outcome: outcomeOf(clip), video, start, end, metadata, subtitles: subtitles.map(trackJson) };
}

export async function showDryRun(scan: FolderScan, options: Options, hints: string[]): Promise<void> {
  const preview = await previewImport(scan.files, scan, {
    limits: config.limits,
    held: await clipsOfProject(options),
    readingOf: () => ({ encoding: options.encoding, tiers: options.tier }),
  });
  const { clips, looseSubtitles } = preview;
  const problems = problemsOf(preview);
  reportProblems(problems);
  if (options.json) {
    const subtitles = looseSubtitles.map((track) => ({ clip: track.key, ...trackJson(track) }));
    const plan = { clips: clips.map(clipJson), subtitles };
    await writeData(`${JSON.stringify({ project: options.project, plan, problems })}\n`);
    return;
  }
  const fresh = clips.filter((clip) => outcomeOf(clip) === "new").length;
  printResult(
    [
      ...clips.flatMap(clipLines),
      ...looseSubtitles.map((track) => `for     ${track.key}: ${trackLine(track)}`),
      ...hints,
      `${counted(fresh, "clip")} would be added to ${options.project}. Nothing was stored.`,
    ].join("\n"),
  );
}

export async function showChainsDryRun(file: IncomingFile, options: Options): Promise<void> {
  const show = async ({ id }: { id: string }): Promise<void> => {
    const { project } = await authorize(OPERATOR, id, "import");
    const { problems, ...plan } = await checkChains(project, file);
    reportProblems(problems);
    const found = `${counted(plan.chains, "chain")} for ${counted(plan.clips, "clip")} of ${project.name}`;
    if (options.json) await writeData(`${JSON.stringify({ project: project.name, plan, problems })}\n`);
    else printResult(`${found}. Nothing was stored.`);
  };
  await withProject(
    options,
    show,
    "Import the videos first, or check the file alone with `undertone check`.",
  );
}

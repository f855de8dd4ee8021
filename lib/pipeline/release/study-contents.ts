import { capitalized, counted } from "@/lib/formats/count";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import type { Protocol } from "@/lib/protocols/protocol";
import { protocolOf } from "../projects";
import { gatherExport } from "../study/export";
import type { Contents, ReleaseHead } from "./contents";
import { FILES, type ReleaseSummary } from "./manifest";
import { markdownTable, plainText } from "./markdown";
import type { NewRelease } from "./options";
import type { ReleasePreview } from "./plan";

const NO_SPLITS = "A study is released whole, without splits.";
const NOTHING_LEFT_OUT = { pending_pairs: 0, clips_in_review: 0, unverified_clips: 0 };

export async function previewStudyRelease(
  project: Project,
  { splits }: Pick<NewRelease, "splits">,
): Promise<ReleasePreview> {
  const { item } = protocolOf(project).protocol.nouns;
  const where = { projectId: project.id };
  const items = await db().item.findMany({ where, select: { playable: { select: { bytes: true } } } });
  const wanting = await db().item.count({ where: { ...where, slots: { some: { freeAt: { not: null } } } } });
  return {
    counts: { clips: items.length, chains: 0, pairs: 0 },
    videoBytes: items.reduce((sum, { playable }) => sum + Number(playable?.bytes ?? 0), 0),
    leftOut: NOTHING_LEFT_OUT,
    splits: null,
    warnings: wanting > 0 ? [`Records are still to come on ${counted(wanting, item)}.`] : [],
    obstacles: [
      ...(splits ? [NO_SPLITS] : []),
      ...(items.length === 0 ? [`There is nothing to release yet: the project has no ${item}.`] : []),
    ],
  };
}

function writeCard(summary: ReleaseSummary, { name, about, nouns }: Protocol): string {
  const { clips, annotations, annotators, model_labelled_annotations: byModels = 0 } = summary.counts;
  const paragraphs = [
    `# ${plainText(`${summary.project} ${summary.name}`)}`,
    `Collected under the protocol ${plainText(name)}. ${plainText(about)}`,
    markdownTable([
      [`${capitalized(nouns.item)}s`, "Records", "Raters", "Model-labelled records"],
      [clips, annotations, annotators, byModels],
    ]),
    "Each record is one rater's own answers. Nothing was adjudicated. Raters have ids and no names, and what they " +
      `said of themselves is ${summary.has_profiles ? "included" : "left out"}.`,
    `Licence: ${plainText(summary.licence ?? "none stated")}.`,
    `Frozen on ${summary.created_at.slice(0, 10)} with Undertone ${summary.undertone_version}. ` +
      `\`undertone release verify\` checks these files against \`${FILES.manifest}\`.`,
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

/** Of a study: its export, with a card. */
export async function studyContents(
  project: Project,
  head: ReleaseHead,
  options: NewRelease,
): Promise<Contents> {
  const { obstacles } = await previewStudyRelease(project, options);
  if (obstacles.length > 0) throw new ExpectedError("unfinished", obstacles.join("\n"));
  const last = await db().release.aggregate({ where: { projectId: project.id }, _max: { number: true } });
  const { data, texts, videos } = await gatherExport(project, options);
  const pseudonyms = Object.fromEntries(data.records.map(({ userId, rater }) => [userId, rater]));
  const summary: ReleaseSummary = {
    ...head,
    has_videos: videos.length > 0,
    has_profiles: options.profiles ?? false,
    counts: {
      clips: data.items.length,
      chains: 0,
      pairs: 0,
      annotations: data.records.length,
      annotators: Object.keys(pseudonyms).length,
      model_labelled_chains: 0,
      model_labelled_annotations: data.records.filter(({ modelLabelled }) => modelLabelled).length,
    },
    splits: null,
    left_out: NOTHING_LEFT_OUT,
  };
  const card = { path: FILES.card, content: Buffer.from(writeCard(summary, protocolOf(project).protocol)) };
  const made = [card, ...texts].map(({ path, content }) => ({ path, chunks: [content] }));
  return { number: (last._max.number ?? 0) + 1, summary, made, videos, pseudonyms };
}

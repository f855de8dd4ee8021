import type { Cue } from "@/lib/formats/cue";
import { languageTagOf } from "@/lib/formats/language";
import { cutCues } from "@/lib/formats/subtitles/align";
import { readSubtitles } from "@/lib/formats/subtitles/read";
import type { Transaction } from "@/lib/platform/database/client";
import { toJson } from "@/lib/platform/database/json";
import { extractSubtitles, subtitleFormatOf } from "@/lib/platform/media/embedded-subtitles";
import type { Cut } from "@/lib/platform/media/encoding";
import { madeOnce } from "@/lib/platform/media/made-once";
import { withVideoFile } from "@/lib/platform/media/stored-video";
import type { Stream } from "@/lib/platform/media/streams";
import { protocolOf } from "../projects";
import { chooseMainTrack } from "./main-track";

export interface EmbeddedTrack {
  language: string;
  cues: Cue[];
}

/** A second track in one language is told apart by its number, as in `en-x-track3`. */
function languageOf(stream: Stream, taken: readonly EmbeddedTrack[]): string {
  const tag = languageTagOf(stream.tags.language ?? "") ?? "";
  const marked = (mark: string): string => `${tag || "und"}-x-${mark}`;
  const language = stream.disposition.forced ? marked("forced") : tag;
  return taken.some((track) => track.language === language) ? marked(`track${stream.index}`) : language;
}

/** The text tracks inside a stored video, timed to the cut. They are extracted once, however many clips it gives. */
export async function readEmbeddedTracks(
  hash: string,
  streams: readonly Stream[],
  cut: Cut | undefined,
  signal: AbortSignal,
): Promise<EmbeddedTrack[]> {
  const tracks: EmbeddedTrack[] = [];
  for (const stream of streams) {
    const fileName = `${stream.index}.${subtitleFormatOf(stream)}`;
    const bytes = await madeOnce(hash, fileName, () =>
      withVideoFile(hash, (file) => extractSubtitles(file, stream, signal)),
    );
    const { cues } = readSubtitles(bytes, { fileName });
    tracks.push({ language: languageOf(stream, tracks), cues: cut ? cutCues(cues, cut) : cues });
  }
  return tracks.filter(({ cues }) => cues.length > 0);
}

/** Subtitles that came in a file win: their language is passed over, and they stay the main track. */
export async function storeEmbeddedTracks(
  tx: Transaction,
  itemId: string,
  embedded: readonly EmbeddedTrack[],
): Promise<void> {
  if (embedded.length === 0) return;
  const item = await tx.item.findUniqueOrThrow({
    where: { id: itemId },
    include: { project: true, tracks: { select: { language: true } } },
  });
  const fileName = item.fileName ?? item.key;
  const data = embedded
    .filter(({ language }) => !item.tracks.some((held) => held.language === language))
    .map(({ language, cues }) => ({ itemId, language, fileName, version: 1, cues: toJson(cues) }));
  const added = await tx.track.createManyAndReturn({
    data,
    select: { id: true, language: true, fileName: true },
  });
  if (item.trackId !== null) return;
  const trackId = chooseMainTrack(added, protocolOf(item.project).settings.answerLanguage)?.id;
  await tx.item.update({ where: { id: itemId }, data: { trackId } });
}

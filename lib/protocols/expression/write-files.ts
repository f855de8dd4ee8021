import { groupBy } from "@/lib/stats/groups";
import type { StudyData, StudyFile } from "../study";
import { SYSTEM_PROMPT_FILES } from "./judge-prompts";
import { factsOf, PROMPTS_FILE } from "./prompts";
import { coversSound, writtenRating } from "./rating";
import { distinctNames, judgesOf, peopleOf, type Source } from "./sources";
import { type Video, videosOf } from "./videos";

function linesOf(videos: readonly Video[], source: Source, role: "rater" | "judge"): string {
  const byItem = groupBy(source.ratings(), ({ item }) => item);
  const lines = videos.flatMap(({ item, generator, prompt }) =>
    (byItem.get(item.key) ?? []).map((rating) => {
      const line = {
        generator,
        ...factsOf(prompt),
        channel_roles: prompt.channel_roles,
        has_audio: Boolean(item.video?.hasAudio) && coversSound(prompt, rating.values),
        [role]: rating.rater,
        model_labelled: rating.modelLabelled,
        ...writtenRating(rating),
      };
      const extras = Object.entries(rating.extras).filter(([key]) => !Object.hasOwn(line, key));
      return `${JSON.stringify({ ...line, ...Object.fromEntries(extras) })}\n`;
    }),
  );
  return lines.join("");
}

/** A model's name may hold slashes and the like. */
function asFileName(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}._-]+/gu, "-").replace(/^[.-]+|[.-]+$/g, "");
  return plain.slice(0, 60).toWellFormed() || "judge";
}

export function writeFiles(data: StudyData): StudyFile[] {
  const videos = videosOf(data);
  const distinct = distinctNames();
  const texts = [
    ...[PROMPTS_FILE, ...SYSTEM_PROMPT_FILES].map((path) => ({ path, text: data.materials[path] ?? "" })),
    { path: "ratings.jsonl", text: linesOf(videos, peopleOf(data), "rater") },
    ...judgesOf(data).map((judge) => ({
      path: `judges/${distinct(asFileName(judge.name))}.jsonl`,
      text: linesOf(videos, judge, "judge"),
    })),
  ];
  return [
    ...texts.filter(({ text }) => text !== ""),
    ...videos
      .filter(({ item }) => item.video)
      .map(({ item, generator, prompt }) => ({
        path: `videos/${generator}/${prompt.prompt_id}.mp4`,
        videoOf: item.key,
      })),
  ];
}

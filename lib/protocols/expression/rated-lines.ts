import { foldKey } from "@/lib/formats/file-names";
import { type Problem, quoted } from "@/lib/formats/problem";
import { groupBy } from "@/lib/stats/groups";
import type { RatedVideo } from "./rating";
import type { RatingLine } from "./read-ratings";
import { spellingOfGenerators } from "./videos";

/** Undefined where the lines may be scored together: they are all people's, or all one judge's. */
export function faultOfMixing(lines: readonly RatingLine[]): string | undefined {
  const sources = new Set(
    lines.map(({ isJudge, rater }) => (isJudge ? `the judge ${quoted(rater)}` : "people")),
  );
  if (sources.size < 2) return undefined;
  return `This file has ratings by ${[...sources].join(" and ")}. Score each from a file of its own.`;
}

/** By generator: the videos that a file's lines rate. With no video at hand, a line has to say whether it has sound. */
export function videosOfLines(lines: readonly RatingLine[], problems: Problem[]): Map<string, RatedVideo[]> {
  const spell = spellingOfGenerators();
  const byVideo = groupBy(lines, ({ generator, prompt }) => `${prompt.prompt_id}/${foldKey(generator)}`);
  const videos = [...byVideo.values()].flatMap((given): RatedVideo[] => {
    const first = given.find(({ hasAudio }) => hasAudio !== undefined);
    const agreeing = given.filter(({ hasAudio, line }) => {
      if (first && hasAudio === first.hasAudio) return true;
      const message =
        first && hasAudio !== undefined
          ? `has_audio differs from line ${first.line}, which rates the same video.`
          : "has_audio is missing. It must be true or false.";
      problems.push({ severity: "error", line, message });
      return false;
    });
    if (!first) return [];
    const { generator, prompt, hasAudio = false } = first;
    return [{ generator: spell(generator), prompt, hasAudio, ratings: agreeing.map(({ values }) => values) }];
  });
  return groupBy(videos, ({ generator }) => generator);
}

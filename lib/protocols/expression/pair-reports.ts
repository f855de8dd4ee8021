import { groupBy } from "@/lib/stats/groups";
import type { ReportRequest, StudyData } from "../study";
import { heldCatalogue } from "./prompts";
import { countedChannels, type Rating } from "./rating";
import { judgesOf, peopleOf } from "./sources";
import { videosOf } from "./videos";
import type { Channel, Intensity } from "./vocabulary";

export interface VideoPair {
  id: string;
  emotion: string;
  template: string;
  /** The ids of each generator's items. */
  made: ({ generator: string } & Partial<Record<Intensity, string>>)[];
}

export interface VideoReport {
  prompt: string;
  requested: Intensity;
  /** False for a video that is being converted, or could not be. */
  plays: boolean;
  counted: Channel[];
  ratings: (Rating & { rater: string; isJudge: boolean; modelLabelled: boolean })[];
}

/** The pairs that have a video, in the order of their prompts. */
export function videoPairs(data: StudyData): VideoPair[] {
  const videos = groupBy(videosOf(data), ({ prompt }) => prompt.pair_id);
  const pairs = groupBy([...heldCatalogue(data.materials).values()], ({ pair_id }) => pair_id);
  return Array.from(pairs, ([id, [{ target_emotion, template }]]) => ({
    id,
    emotion: target_emotion,
    template,
    made: Array.from(
      groupBy(videos.get(id) ?? [], ({ generator }) => generator),
      ([generator, own]) => ({
        generator,
        ...Object.fromEntries(own.map(({ item, prompt }) => [prompt.target_intensity, item.id])),
      }),
    ),
  })).filter(({ made }) => made.length > 0);
}

/** The video that `itemId` in the query names, with every rating of it. */
export function videoReport(data: StudyData, { query }: ReportRequest): VideoReport | undefined {
  const video = query.itemId ? videosOf(data).find(({ item }) => item.id === query.itemId) : undefined;
  if (!video) return undefined;
  const { item, prompt } = video;
  const people = peopleOf(data);
  const ratings = [people, ...judgesOf(data)].flatMap((source) =>
    source
      .ratings()
      .filter((rating) => rating.item === item.key)
      .map(({ rater, values, evidence, modelLabelled }) => {
        return { rater, values, evidence, modelLabelled, isJudge: source !== people };
      }),
  );
  return {
    prompt: prompt.prompt,
    requested: prompt.target_intensity,
    plays: item.video !== null,
    counted: countedChannels(prompt, item.video?.hasAudio ?? false),
    ratings,
  };
}

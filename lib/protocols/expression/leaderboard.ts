import { groupBy } from "@/lib/stats/groups";
import type { InquiryFigure, InquiryResult } from "../inquiry";
import type { ReportRequest, StudyData } from "../study";
import { judgedRatings } from "./judge";
import { type ChannelFigures, type Figures, MEASURES } from "./measures";
import { bestFirst, measure, measureChannels, pointValues } from "./metrics";
import { heldCatalogue } from "./prompts";
import type { RatedVideo } from "./rating";
import { judgesOf, peopleOf, ratedVideos } from "./sources";
import { videosOf } from "./videos";

export interface Standing {
  generator: string;
  /** How many it has in the project, rated or not. */
  videos: number;
  overall: Figures;
  /** In the order of the leaderboard's `emotions` and `templates`. */
  byEmotion: Figures[];
  byTemplate: Figures[];
  byChannel: ChannelFigures;
}

export interface Leaderboard {
  sources: { key: string; name: string }[];
  /** Whose ratings these figures are from. `modelLabelled` counts those among people's that no person gave. */
  source: { key: string; name: string; ratings: number; modelLabelled: number };
  emotions: string[];
  templates: string[];
  /** Best first. */
  standings: Standing[];
}

async function measureBy(
  facet: "target_emotion" | "template",
  groups: readonly string[],
  videos: readonly RatedVideo[],
  giveWay: ReportRequest["giveWay"],
): Promise<Figures[]> {
  const grouped = groupBy(videos, ({ prompt }) => prompt[facet]);
  const figures: Figures[] = [];
  for (const group of groups) figures.push(await measure(grouped.get(group) ?? [], giveWay));
  return figures;
}

/** `source` in the query chooses whose ratings count. Without it: people's, or else the first judge's. */
export async function leaderboard(
  data: StudyData,
  { query, giveWay }: ReportRequest,
): Promise<Leaderboard | undefined> {
  const [people, judges] = [peopleOf(data), judgesOf(data)];
  const sources = [people, ...judges];
  const usual = data.records.length > 0 ? people : (judges[0] ?? people);
  const source = query.source ? sources.find(({ key }) => key === query.source) : usual;
  if (!source) return undefined;

  const prompts = [...heldCatalogue(data.materials).values()];
  const emotions = [...new Set(prompts.map((prompt) => prompt.target_emotion))];
  const templates = [...new Set(prompts.map((prompt) => prompt.template))];
  const ratings = source.ratings();
  const videos = videosOf(data);
  const ratedBy = groupBy(ratedVideos(videos, ratings), ({ generator }) => generator);
  const standings: Standing[] = [];
  for (const [generator, made] of groupBy(videos, (video) => video.generator)) {
    const rated = ratedBy.get(generator) ?? [];
    standings.push({
      generator,
      videos: made.length,
      overall: await measure(rated, giveWay),
      byEmotion: await measureBy("target_emotion", emotions, rated, giveWay),
      byTemplate: await measureBy("template", templates, rated, giveWay),
      byChannel: await measureChannels(rated, giveWay),
    });
  }
  const modelLabelled = source === people ? data.records.filter((each) => each.modelLabelled).length : 0;
  return {
    sources: sources.map(({ key, name }) => ({ key, name })),
    source: { key: source.key, name: source.name, ratings: ratings.length, modelLabelled },
    emotions,
    templates,
    standings: standings.sort(bestFirst),
  };
}

/** One judge's measures of each generator, without intervals. */
export function judgeFigures(data: StudyData, inquiry: InquiryResult): InquiryFigure[] {
  const rated = ratedVideos(videosOf(data), judgedRatings(inquiry));
  return [...groupBy(rated, ({ generator }) => generator)].flatMap(([generator, videos]) => {
    const values = pointValues(videos);
    return MEASURES.map(({ key, name }) => ({
      key: `${generator}.${key}`,
      label: `${generator}, ${name}`,
      value: values[key],
    }));
  });
}

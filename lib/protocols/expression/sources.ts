import { foldKey } from "@/lib/formats/file-names";
import { groupBy } from "@/lib/stats/groups";
import type { StudyData } from "../study";
import { judge, judgedRatings } from "./judge";
import { importedJudges, type JudgeRating } from "./judge-files";
import { coversSound, type RatedVideo } from "./rating";
import type { Video } from "./videos";

export const PEOPLE = "people";

export interface SourcedRating extends JudgeRating {
  rater: string;
  modelLabelled: boolean;
}

/** Ratings that are scored together: all people's, or one judge's. */
export interface Source {
  key: string;
  /** No two judges share one. */
  name: string;
  ratings(): SourcedRating[];
}

/** Returns a function that adds a number to a name that it has met before. */
export function distinctNames(): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    let distinct = name;
    for (let count = 2; taken.has(foldKey(distinct)); count++) distinct = `${name} (${count})`;
    taken.add(foldKey(distinct));
    return distinct;
  };
}

export function peopleOf({ records }: StudyData): Source {
  const ratings = (): SourcedRating[] =>
    records.map(({ flags, extras, ...record }) => ({
      ...record,
      extras: flags.length > 0 ? { ...extras, flags: [...flags] } : extras,
    }));
  return { key: PEOPLE, name: "People", ratings };
}

export function judgesOf({ materials, inquiries }: StudyData): Source[] {
  const imported = importedJudges(materials).map((each) => ({ ...each, key: `file:${each.name}` }));
  const asked = inquiries
    .filter(({ kind }) => kind === judge.key)
    .map((inquiry) => ({ key: inquiry.id, name: inquiry.model, ratings: () => judgedRatings(inquiry) }));
  const distinct = distinctNames();
  return [...imported, ...asked].map(({ key, name, ratings }) => {
    const rater = distinct(name);
    return {
      key,
      name: rater,
      ratings: () => ratings().map((each) => ({ ...each, rater, modelLabelled: true })),
    };
  });
}

export function ratedVideos(videos: readonly Video[], ratings: readonly JudgeRating[]): RatedVideo[] {
  const byItem = groupBy(ratings, ({ item }) => item);
  return videos.flatMap(({ item, generator, prompt }) => {
    const given = byItem.get(item.key)?.map(({ values }) => values);
    if (!given || !item.video) return [];
    const hasAudio = item.video.hasAudio && given.every((values) => coversSound(prompt, values));
    return [{ generator, prompt, hasAudio, ratings: given }];
  });
}

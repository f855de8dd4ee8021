import { groupBy } from "@/lib/stats/groups";
import type { JsonObject } from "../protocol";
import type { Materials } from "../study";
import type { Rating } from "./rating";

/* A judge's ratings from a file are kept as a material. As records they would take the places of people. */

const PREFIX = "judge ";

export interface JudgeRating extends Rating {
  /** The video's key. */
  item: string;
  extras: JsonObject;
}

function ratingsIn(text = "[]"): JudgeRating[] {
  return JSON.parse(text) as JudgeRating[];
}

export function importedJudges(materials: Materials): { name: string; ratings: () => JudgeRating[] }[] {
  return Object.keys(materials)
    .filter((material) => material.startsWith(PREFIX))
    .sort()
    .map((material) => ({
      name: material.slice(PREFIX.length),
      ratings: () => ratingsIn(materials[material]),
    }));
}

/** The materials of these ratings' judges. A judge's new rating of a video replaces its earlier one. */
export function judgeMaterials(
  ratings: readonly { judge: string; rating: JudgeRating }[],
  held: Materials,
): Materials {
  const materials = Array.from(
    groupBy(ratings, ({ judge }) => `${PREFIX}${judge}`),
    ([name, given]) => {
      const all = [...ratingsIn(held[name]), ...given.map(({ rating }) => rating)];
      const latest = new Map(all.map((rating) => [rating.item, rating]));
      return [name, JSON.stringify([...latest.values()])] as const;
    },
  );
  return Object.fromEntries(materials);
}

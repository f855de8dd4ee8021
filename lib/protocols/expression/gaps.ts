import { counted } from "@/lib/formats/count";
import { groupBy } from "@/lib/stats/groups";
import type { StudyData } from "../study";
import { heldCatalogue } from "./prompts";
import { videosOf } from "./videos";

/** For each generator: the prompts that it has no video for, and the pairs of which it has one video. */
export function gaps(data: StudyData): { summary: string; names: string[] }[] {
  const prompts = [...heldCatalogue(data.materials).values()];
  const videos = videosOf(data);
  if (videos.length === 0 && prompts.length > 0) {
    const summary = `No generator has a video for the ${counted(prompts.length, "prompt")} yet.`;
    return [{ summary, names: prompts.map(({ prompt_id }) => prompt_id) }];
  }
  return [...groupBy(videos, ({ generator }) => generator)].flatMap(([generator, made]) => {
    const ids = new Set(made.map(({ prompt }) => prompt.prompt_id));
    const missing = prompts.map(({ prompt_id }) => prompt_id).filter((id) => !ids.has(id));
    const pairs = groupBy(made, ({ prompt }) => prompt.pair_id);
    const halves = [...pairs].filter(([, pair]) => pair.length === 1).map(([id]) => id);
    return [
      {
        summary: `${generator} lacks ${missing.length.toLocaleString("en")} of ${counted(prompts.length, "video")}.`,
        names: missing,
      },
      {
        summary: `${generator} has ${counted(halves.length, "half pair")}, which the paired control leaves out.`,
        names: halves,
      },
    ].filter(({ names }) => names.length > 0);
  });
}

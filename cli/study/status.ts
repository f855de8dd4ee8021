import { counted } from "@/lib/formats/count";
import type { ProjectView } from "@/lib/pipeline/projects";
import { getStudyOverview, listGaps } from "@/lib/pipeline/study/overview";
import { protocolById } from "@/lib/protocols/registry";
import { OPERATOR } from "@/lib/team/access";

/** For `--json`, and as lines for people. */
export async function statusOfStudy({
  id,
  protocol,
}: ProjectView): Promise<{ data: object; lines: string[] }> {
  const { items, progress, places, withAuthor, raters } = await getStudyOverview(OPERATOR, id);
  const missing = await listGaps(OPERATOR, id);
  const { nouns } = protocolById(protocol);
  const { converting, failed } = progress;
  const states = Object.entries(progress)
    .filter(([, count]) => count > 0)
    .map(([state, count]) => `${count} ${state}`);
  return {
    data: {
      items,
      ready: items - converting - failed,
      failed,
      progress,
      places,
      withAuthor,
      raters,
      missing,
    },
    lines: [
      `${counted(items, nouns.item)}${states.length > 0 ? `: ${states.join(", ")}` : ""}`,
      `${places.filled} of ${counted(places.all, "record")} in, by ${counted(raters, nouns.rater)}`,
      ...(withAuthor > 0 ? [`${withAuthor} with their author's record`] : []),
      ...missing.flatMap(({ summary, names }) => [summary, ...names.map((name) => `  ${name}`)]),
    ],
  };
}

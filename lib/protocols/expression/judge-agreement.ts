import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { cohenKappa, type Pair } from "@/lib/stats/cohen-kappa";
import { groupBy } from "@/lib/stats/groups";
import { mean } from "@/lib/stats/mean";
import { fieldsOf } from "../field";
import type { ReportRequest, StudyData } from "../study";
import { asText } from "../value";
import { FORM } from "./fields";
import { judgesOf } from "./sources";
import { videosOf } from "./videos";
import { SOUND } from "./vocabulary";

export interface FieldAgreement {
  key: string;
  label: string;
  /** People's ratings that the judge's was set against. */
  n: number;
  /** From 0 to 1. */
  accuracy: Estimate;
  kappa: Estimate;
}

export interface JudgeAgreement {
  judges: { key: string; name: string }[];
  /** Null where the project has none. */
  judge: string | null;
  /** Those that the judge and a person both rated. */
  videos: number;
  /** People's ratings of those, and how many of them no person gave. */
  ratings: number;
  modelLabelled: number;
  fields: FieldAgreement[];
}

/** The judge's rating of a video is set against each person's. `judge` in the query chooses it. */
export async function judgeAgreement(
  data: StudyData,
  { query, giveWay }: ReportRequest,
): Promise<JudgeAgreement | undefined> {
  const judges = judgesOf(data);
  const judge = query.judge ? judges.find(({ key }) => key === query.judge) : judges[0];
  if (query.judge && !judge) return undefined;
  const judged = new Map(judge?.ratings().map(({ item, values }) => [item, values]));
  const records = groupBy(data.records, ({ item }) => item);
  const shared = videosOf(data).flatMap(({ item, prompt }) => {
    const [theirs, people] = [judged.get(item.key), records.get(item.key)];
    return theirs && people ? [{ theirs, people, pair: prompt.pair_id, hasAudio: item.video?.hasAudio }] : [];
  });
  const pairs = [...groupBy(shared, ({ pair }) => pair).values()];

  const fields: FieldAgreement[] = [];
  for (const { key, label } of fieldsOf(FORM)) {
    const clusters = pairs.map((videos) =>
      videos
        // Agreeing that a video without a track has no sound would only flatter the judge.
        .filter(({ hasAudio }) => key !== SOUND || hasAudio)
        .flatMap(({ theirs, people }) =>
          people.flatMap(({ values }): Pair<string>[] => {
            const [first, second] = [asText(theirs[key]), asText(values[key])];
            return first && second ? [[first, second]] : [];
          }),
        ),
    );
    const hits = clusters.map((answers) => answers.map(([first, second]) => Number(first === second)));
    fields.push({
      key,
      label,
      n: clusters.flat().length,
      accuracy: await estimateInTurns(mean(hits), giveWay),
      kappa: await estimateInTurns(cohenKappa(clusters), giveWay),
    });
  }
  const compared = shared.flatMap(({ people }) => people);
  return {
    judges: judges.map(({ key, name }) => ({ key, name })),
    judge: judge?.key ?? null,
    videos: shared.length,
    ratings: compared.length,
    modelLabelled: compared.filter((record) => record.modelLabelled).length,
    fields,
  };
}

import pLimit from "p-limit";
import { counted } from "@/lib/formats/count";
import { type RatingDue, rateText, ratingsDue } from "@/lib/pipeline/evaluation/rate";
import type { Ratings } from "@/lib/pipeline/evaluation/read-ratings";
import { requireModel } from "@/lib/pipeline/models/models";
import { TIMING } from "@/lib/pipeline/runs/timing";
import { ExpectedError } from "@/lib/platform/errors";
import { askerOf } from "@/lib/platform/models/ask";
import { CallFailed } from "@/lib/platform/models/back-off";
import { connectionTo } from "@/lib/platform/models/connection";
import type { FieldRating, Scoring } from "@/lib/protocols/scoring";
import { dataFolderOf, type DataOptions, hasDatabase, withDataFolder } from "../data-folder";
import { chooseModel } from "../model-job";
import { printNote } from "../output";
import { startProgress } from "../progress";
import type { Answered } from "./marking";

export async function rateAll(
  scoring: Scoring,
  answered: readonly Answered[],
  modelName: string,
): Promise<Ratings> {
  const { judge } = scoring;
  const model = await requireModel((await chooseModel(modelName, "--judge")).id);
  const ask = askerOf(connectionTo(model), { ...TIMING, since: new Date() });
  const dueById = new Map(answered.map(({ pair, answer }) => [pair.id, ratingsDue(scoring, pair, answer)]));
  const due = [...dueById.values()].flat();

  const ratings = new Map<RatingDue, FieldRating>();
  const progress = startProgress();
  const { signal } = new AbortController();
  let failure: CallFailed | undefined;

  function show(remark?: string | null): void {
    progress.show({
      verb: "Rating",
      done: ratings.size,
      total: due.length,
      remark: remark ? ` ${remark}` : "",
    });
  }

  async function rate(each: RatingDue): Promise<void> {
    if (failure?.final) return;
    try {
      const value = await rateText(ask, scoring, each, {
        signal,
        note: (text) => Promise.resolve(text).then(show),
      });
      ratings.set(each, { field: each.text.field, ...value });
      show();
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      if (!failure?.final) failure = error;
    }
  }

  printNote(`"${model.name}" is the judge, with prompt ${judge.promptVersion}.`);
  await pLimit(model.concurrency)
    .map(due, rate)
    .finally(() => progress.close());
  if (failure) {
    const lacking = `${due.length - ratings.size} of ${counted(due.length, "rating")}`;
    throw new ExpectedError(
      "unfinished",
      `There is no score, since the judge left out ${lacking}. ${failure.message} ` +
        "Run the command again to go on: the ratings that it gave are kept.",
    );
  }
  // In the order in which they were due, so that a second run adds them up to the very same number.
  return new Map([...dueById].map(([id, own]) => [id, own.flatMap((each) => ratings.get(each) ?? [])]));
}

/** Every reply is stored in the data folder, so none is paid for twice. */
export function askJudge(
  scoring: Scoring,
  answered: readonly Answered[],
  options: DataOptions & { judge: string },
): Promise<Ratings> {
  const folder = dataFolderOf(options);
  if (!hasDatabase(folder)) {
    throw new ExpectedError(
      "invalid",
      `--judge names a model that is set up in a data folder, and ${folder} is none. Name one with --data.`,
    );
  }
  return withDataFolder(options, () => rateAll(scoring, answered, options.judge));
}

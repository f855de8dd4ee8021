import { counted } from "@/lib/formats/count";
import type { Problem } from "@/lib/formats/problem";
import { readAnswers, readPairs, someOf } from "@/lib/pipeline/evaluation/read-lines";
import { type Ratings, readRatings } from "@/lib/pipeline/evaluation/read-ratings";
import { ExpectedError } from "@/lib/platform/errors";
import { nameOfScore, type ScoreSummary, summarize } from "@/lib/protocols/score-summary";
import type { LabelsAlone, Scoring } from "@/lib/protocols/scoring";
import { EXIT, printNote, printResult, writeData } from "../output";
import { readInputFile } from "../read-input";
import { describe } from "./describe";
import { type Answered, mark, type MarkedItem } from "./marking";
import { reportSome } from "./report-some";

export interface AnswerOptions {
  qa: string;
  answers: string;
  ratings?: string;
  judge?: string;
  data?: string;
  json?: boolean;
}

function report(file: string | undefined, problems: readonly Problem[]): void {
  reportSome(problems.map((problem) => ({ ...problem, file })));
}

async function ratingsOf(
  scoring: Scoring,
  answered: readonly Answered[],
  { ratings: file, judge, data }: AnswerOptions,
): Promise<Ratings | LabelsAlone> {
  // Loaded only here, so that scoring files starts without the database's libraries.
  if (judge !== undefined) return (await import("./judge")).askJudge(scoring, answered, { judge, data });
  if (file === undefined) return "labels alone";
  const pairs = answered.map(({ pair }) => pair);
  const { ratings, problems } = readRatings(await readInputFile(file), scoring, pairs);
  report(file, problems);
  return ratings;
}

function asJson({ score, tasks }: ScoreSummary, items: readonly MarkedItem[], labelsAlone: boolean): string {
  const counts = Object.entries(tasks).map(([key, { scoreParsed, ...task }]) => [key, task] as const);
  return JSON.stringify({
    score,
    tasks: Object.fromEntries(counts),
    items: items.map(({ id, score }) => ({ id, score })),
    ...(labelsAlone && { labels_only: true }),
  });
}

export async function scoreAnswers(scoring: Scoring, options: AnswerOptions): Promise<void> {
  const { pairs, problems: ofPairs } = readPairs(await readInputFile(options.qa), scoring);
  report(options.qa, ofPairs);
  if (pairs.length === 0) return;
  const { answers, problems: ofAnswers } = readAnswers(await readInputFile(options.answers), pairs);
  report(options.answers, ofAnswers);
  if (!answers) return;

  const answered = pairs.map((pair) => ({ pair, answer: scoring.readAnswer(pair, answers.get(pair.id)) }));
  const unparsed = answered.filter(({ pair, answer }) => !answer && answers.has(pair.id));
  if (unparsed.length > 0) {
    const ids = unparsed.map(({ pair }) => pair.id);
    const message = `Scored zero, since no JSON object could be read: ${someOf(ids, "answer")}.`;
    report(options.answers, [{ severity: "warning", message }]);
  }

  const ratings = await ratingsOf(scoring, answered, options);
  const { items, problems } = mark(scoring, answered, ratings);
  report(options.ratings, problems);
  if (!items) {
    const unrated = counted(problems.length, "text");
    throw new ExpectedError("unfinished", `There is no score: ${unrated} must be rated first.`);
  }
  if (items.length === 0) {
    throw new ExpectedError("invalid", "These pairs have no label fields. Give --ratings or --judge.");
  }

  const labelsAlone = ratings === "labels alone";
  const summary = summarize(scoring, items);
  const name = nameOfScore(scoring, Object.keys(summary.tasks), labelsAlone);
  if (options.json) {
    if (name !== scoring.scoreName) printNote(`${name}.`);
    await writeData(`${asJson(summary, items, labelsAlone)}\n`);
  } else {
    for (const line of await describe(scoring, { name, summary, pairs, items })) printResult(line);
  }
  if (labelsAlone) printNote("To score the texts too, give --ratings or --judge.");
  if (process.exitCode === EXIT.problem) printNote("This score leaves out what the errors above name.");
}

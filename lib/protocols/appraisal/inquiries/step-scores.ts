import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { difference } from "@/lib/stats/difference";
import { groupBy } from "@/lib/stats/groups";
import type { InquiryFigure, InquiryResult } from "@/lib/protocols/inquiry";
import type { ReportRequest, StudyData } from "@/lib/protocols/study";
import { type Comparison, observerComparisons, predictionComparisons } from "../scoring/comparison";
import { estimateTask, scoreTask, TASK_MEASURES, type TaskScores } from "../scoring/scores";
import { MEASURE_NAMES, measuresIn, type Task, TASK_FIELDS, TASK_NAMES, TASKS } from "../scoring/tasks";
import { type Given, givenOf, GIVENS } from "./givens";
import { valuesOf } from "./replies";
import { answeredBy } from "./subjects";

/** Of the narratives with an author's record: those that the model answered on, those of them with observers, or all. */
const AMONG = ["answered", "observed", "all"] as const;
export type Among = (typeof AMONG)[number];

export interface ScoreRow {
  /** The inquiry's. Null for the observers, who follow the models that answered on the same narratives. */
  id: string | null;
  name: string;
  given: string;
  narratives: number;
  /** Of so many answers, those that could not be read or never came. Null for the observers. */
  missing: { count: number; of: number } | null;
  /** Only a report on one task has intervals. */
  scores: Partial<Record<Task, TaskScores<Estimate>>>;
  /** Where the model was also asked from the story alone: these scores less those, on the narratives that have both. */
  changes: ScoreRow["scores"];
}

export interface StepsReport {
  rows: ScoreRow[];
}

interface Entrant extends Pick<ScoreRow, "id" | "name"> {
  given: Given;
  keys: string[];
  comparisons: Comparison[][];
}

function entrantOf(data: StudyData, inquiry: InquiryResult, given: Given, among: Among): Entrant {
  const answered = answeredBy(inquiry, data.records).filter(
    ({ author, observers }) => author && (among !== "observed" || observers.length > 0),
  );
  const predictions = new Map(answered.map(({ key, answers }) => [key, valuesOf(answers)]));
  const records = data.records.filter(({ item }) => among === "all" || predictions.has(item));
  const comparisons = predictionComparisons(records, predictions);
  return { id: inquiry.id, name: inquiry.model, given, keys: [...predictions.keys()], comparisons };
}

/** By model, and then from the least given to the most. */
function entrantsOf(data: StudyData, among: Among): Entrant[] {
  const entrants = GIVENS.flatMap((given) =>
    data.inquiries
      .filter((inquiry) => givenOf(inquiry) === given)
      .map((inquiry) => entrantOf(data, inquiry, given, among)),
  );
  return entrants.filter(({ keys }) => keys.length > 0).sort((a, b) => a.name.localeCompare(b.name, "en"));
}

/** After the models that share a set of narratives come the observers of just that set. The largest set is first. */
function withObservers({ records }: StudyData, entrants: readonly Entrant[]): Entrant[] {
  const largestFirst = entrants.toSorted((a, b) => b.keys.length - a.keys.length);
  return [...groupBy(largestFirst, ({ keys }) => JSON.stringify(keys)).values()].flatMap((group) => {
    const keys = new Set(group[0].keys);
    const comparisons = observerComparisons(records.filter(({ item }) => keys.has(item)));
    return [...group, { id: null, name: "Observers", given: GIVENS[0], keys: [...keys], comparisons }];
  });
}

function missingIn({ comparisons }: Entrant, tasks: readonly Task[]): { count: number; of: number } {
  const fields = tasks.flatMap((task) => TASK_FIELDS[task]);
  const answers = comparisons.flat().flatMap(({ answer }) => fields.map((field) => answer[field]));
  return { count: answers.filter((value) => value === undefined).length, of: answers.length };
}

function withoutIntervals(task: Task, comparisons: Comparison[][]): TaskScores<Estimate> {
  const values = measuresIn(scoreTask(task, comparisons));
  return Object.fromEntries(values.map(([name, value]) => [name, { value, interval: null, reason: null }]));
}

/** An entrant's answers and the same model's latest from the story alone, on the narratives that have both. */
function besideStory(
  data: StudyData,
  { id, name, given, keys }: Entrant,
): Record<"helped" | "alone", Comparison[][]> | undefined {
  const own = data.inquiries.find((inquiry) => inquiry.id === id);
  const story = data.inquiries.findLast((inquiry) => inquiry.kind === "steps" && inquiry.model === name);
  if (!own || !story || given.id === "story") return undefined;
  const shared = new Set(keys.filter((key) => story.answers[key]));
  const records = data.records.filter(({ item }) => shared.has(item));
  const comparisonsOf = (inquiry: InquiryResult): Comparison[][] =>
    entrantOf({ ...data, records }, inquiry, given, "answered").comparisons;
  return shared.size === 0 ? undefined : { helped: comparisonsOf(own), alone: comparisonsOf(story) };
}

async function changesIn(
  task: Task,
  sides: Record<"helped" | "alone", Comparison[][]>,
  { query, giveWay }: ReportRequest,
): Promise<TaskScores<Estimate>> {
  const alone = TASK_MEASURES[task](sides.alone);
  const resampling = query.task ? {} : { resamples: 0 };
  const changes: TaskScores<Estimate> = {};
  for (const [name, helped] of measuresIn(TASK_MEASURES[task](sides.helped))) {
    const before = alone[name];
    if (before) changes[name] = await estimateInTurns(difference(helped, before), giveWay, resampling);
  }
  return changes;
}

/** The query takes `among`, and `task` for one task with intervals. */
export async function stepsReport(
  data: StudyData,
  { query, giveWay }: ReportRequest,
): Promise<StepsReport | undefined> {
  const among = AMONG.find((each) => each === (query.among ?? "answered"));
  const wanted = TASKS.filter((task) => task === (query.task ?? task));
  if (!among || wanted.length === 0) return undefined;

  const models = entrantsOf(data, among).filter(({ given }) =>
    wanted.some((task) => given.tasks.includes(task)),
  );
  const rows: ScoreRow[] = [];
  for (const entrant of among === "observed" ? withObservers(data, models) : models) {
    const { id, name, given, comparisons } = entrant;
    const tasks = wanted.filter((task) => given.tasks.includes(task));
    const scores: ScoreRow["scores"] = {};
    const changes: ScoreRow["changes"] = {};
    const sides = besideStory(data, entrant);
    for (const task of tasks) {
      await giveWay();
      scores[task] = query.task
        ? await estimateTask(task, comparisons, giveWay)
        : withoutIntervals(task, comparisons);
      if (sides) changes[task] = await changesIn(task, sides, { query, giveWay });
    }
    const missing = id === null ? null : missingIn(entrant, tasks);
    rows.push({ id, name, given: given.label, narratives: comparisons.length, missing, scores, changes });
  }
  return { rows };
}

export function stepFigures(data: StudyData, inquiry: InquiryResult): InquiryFigure[] {
  const given = givenOf(inquiry);
  if (!given) return [];
  const entrant = entrantOf(data, inquiry, given, "answered");
  const scores = given.tasks.flatMap((task) =>
    measuresIn(scoreTask(task, entrant.comparisons)).map(([measure, value]) => ({
      key: `${task}.${measure}`,
      label: `${TASK_NAMES[task]}, ${MEASURE_NAMES[measure]}`,
      value,
    })),
  );
  return [
    { key: "narratives", label: "Narratives", value: entrant.keys.length },
    { key: "missing", label: "Missing answers", value: missingIn(entrant, given.tasks).count },
    ...scores,
  ];
}

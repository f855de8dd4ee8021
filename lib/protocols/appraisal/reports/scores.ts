import { foldKey } from "@/lib/formats/file-names";
import type { ReportRequest, StudyData } from "@/lib/protocols/study";
import type { Estimate } from "@/lib/stats/bootstrap";
import { keptModels, keptPredictions } from "../files/kept";
import { lexiconOf } from "../files/lexicon";
import { readPredictions } from "../files/predictions";
import { observerComparisons, predictionComparisons } from "../scoring/comparison";
import { estimateAll, estimateTask, type Scores } from "../scoring/scores";
import { TASKS } from "../scoring/tasks";

export interface ImportedModel {
  /** Empty for the files straight in `predictions/`. */
  name: string;
  /** Only the tasks that it has files for. */
  scores: Partial<Scores<Estimate>>;
  /** All that have an author's record. */
  narratives: number;
  /** The files that those tasks lack. */
  missing: number;
  unknownLabels: number;
}

export interface ScoresReport {
  /** Null where no narrative has both an author's record and an observer's. */
  observers: { scores: Scores<Estimate>; narratives: number; records: number } | null;
  models: ImportedModel[];
}

async function scoreModel(data: StudyData, name: string, { giveWay }: ReportRequest): Promise<ImportedModel> {
  const files = keptPredictions(data.materials, name);
  const { values, answered, unknownLabels } = readPredictions(files, lexiconOf(data.settings.wording));
  const authors = data.records
    .filter(({ isAuthor }) => isAuthor)
    .map((record) => ({ ...record, item: foldKey(record.item) }));
  const comparisons = predictionComparisons(authors, values);
  const model: ImportedModel = {
    name,
    scores: {},
    narratives: authors.length,
    missing: 0,
    unknownLabels: unknownLabels.size,
  };
  for (const task of TASKS.filter((each) => answered.has(each))) {
    model.scores[task] = await estimateTask(task, comparisons, giveWay);
    model.missing += authors.filter(({ item }) => !answered.get(task)?.has(item)).length;
  }
  return model;
}

/** The benchmark's measures for the observers, who are its human baseline, and for imported predictions. */
export async function scoresReport(data: StudyData, request: ReportRequest): Promise<ScoresReport> {
  const models: ImportedModel[] = [];
  for (const name of keptModels(data.materials)) models.push(await scoreModel(data, name, request));
  const comparisons = observerComparisons(data.records);
  const scores = await estimateAll(comparisons, request.giveWay);
  const counts = { narratives: comparisons.length, records: comparisons.flat().length };
  return {
    observers: comparisons.length > 0 ? { scores, ...counts } : null,
    models: models.filter((model) => model.narratives > 0 && Object.keys(model.scores).length > 0),
  };
}

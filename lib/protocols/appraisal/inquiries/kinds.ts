import type { InquiryKind } from "@/lib/protocols/inquiry";
import { titleOfInquiry } from "@/lib/protocols/inquiry-words";
import type { Study, StudyData } from "@/lib/protocols/study";
import { WORDING_FILE } from "../files/wording-file";
import { type Task, TASKS } from "../scoring/tasks";
import { GIVENS } from "./givens";
import { PROMPT_VERSION, templateFor } from "./prompts";
import { sensitivityFigures, sensitivityQuestions, sensitivityReport } from "./sensitivity";
import { stepFigures, stepsReport } from "./step-scores";
import { contextQuestions, stepQuestions } from "./steps";
import { type Replies, repliesOf } from "./subjects";
import { subjectivityFigures, subjectivityQuestions, subjectivityReport } from "./subjectivity";

const PROMPTS = { promptVersion: PROMPT_VERSION, materials: [WORDING_FILE] };
const AUTHORED = "narratives with an author's record";

/** The four studies of CAREBench (Sun et al. 2026). */
export const APPRAISAL_INQUIRIES: readonly InquiryKind[] = [
  {
    ...PROMPTS,
    key: "steps",
    name: "Each step from the story",
    about:
      "In the author's place, the model gives reasoning, ratings and emotions, each from the narrative alone.",
    needs: AUTHORED,
    questions: stepQuestions,
    figures: stepFigures,
  },
  {
    ...PROMPTS,
    key: "context",
    name: "Does reasoning help",
    about: "The model is given earlier steps of the chain with the narrative, and answers the later ones.",
    options: [
      {
        key: "given",
        label: "Given",
        help: "Beside the narrative.",
        choices: GIVENS.slice(1).map(({ id, label }) => ({ id, label })),
      },
    ],
    needs: AUTHORED,
    questions: contextQuestions,
    figures: stepFigures,
  },
  {
    ...PROMPTS,
    key: "sensitivity",
    name: "Sensitivity",
    about:
      "One dimension of the author's reasoning is swapped for an observer's, to see whether the answers move as people's do.",
    needs: "narratives with an author's and an observer's reasoning",
    questions: sensitivityQuestions,
    figures: sensitivityFigures,
  },
  {
    ...PROMPTS,
    key: "subjectivity",
    name: "Subjectivity",
    about: "Each rating is sampled many times, and its spread is compared with the observers'.",
    options: [
      {
        key: "samples",
        label: "Samples",
        help: "How often each rating is asked.",
        min: 2,
        max: 50,
        step: 1,
        usual: 5,
      },
      {
        key: "temperature",
        label: "Temperature",
        help: "A model that takes none samples at its own.",
        min: 0.1,
        max: 2,
        step: 0.1,
        usual: 1,
      },
    ],
    needs: "narratives with two observers or more",
    questions: subjectivityQuestions,
    figures: subjectivityFigures,
  },
];

export interface RepliesReport {
  /** The tasks whose prompt is a template of the project's wording file. */
  templated: Task[];
  /** Of the records that models are set against, those that no person gave. */
  modelLabelled: { count: number; of: number };
  inquiries: (Replies & { kind: string; title: string })[];
}

function repliesReport({ inquiries, materials, records }: StudyData): RepliesReport {
  return {
    templated: TASKS.filter((task) => templateFor(task, materials)),
    modelLabelled: { count: records.filter((record) => record.modelLabelled).length, of: records.length },
    inquiries: inquiries.map((inquiry) => ({
      ...repliesOf(inquiry),
      kind: inquiry.kind,
      title: titleOfInquiry(APPRAISAL_INQUIRIES, inquiry),
    })),
  };
}

export const INQUIRY_REPORTS: NonNullable<Study["reports"]> = {
  steps: stepsReport,
  sensitivity: sensitivityReport,
  subjectivity: subjectivityReport,
  replies: repliesReport,
};

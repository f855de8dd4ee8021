import { foldKey } from "@/lib/formats/file-names";

/* The benchmark's names for its folders and for the keys of a record, and ours beside them. */

export const AUTHORS_FOLDER = "first_person";
export const OBSERVERS_FOLDER = "third_person";
export const PREDICTIONS_FOLDER = "predictions";
/** Ours: models' answers in the studies that predict no author. */
export const INQUIRIES_FOLDER = "inquiries";

export const STORY = ["story_collection", "final_scenario"] as const;
export const REASONING = ["cognitive_questions", "summary_answers"] as const;
export const RATINGS_KEY = "appraisal_ratings";
export const EMOTIONS_KEY = "emotion_labels";
export const RATER_KEY = "participant_id";
/** In the benchmark's JSON Lines, where no file's name says whose a record is. */
export const NARRATIVE_KEY = "sample_id";
export const OBSERVER_INDEX_KEY = "observer_index";

export const MODEL_LABELLED_KEY = "model_labelled";
export const FLAGS_KEY = "quality_flags";
export const METADATA_KEY = "metadata";
export const PROFILE_KEY = "profile";

const PERSONAL_SECTION = /demograph|big.?(five|5)|^bfi|personality/i;
const PERSONAL_FACT =
  /^((author|participant).?)?(age|gender|sex|ethnicity|race|nationality|education|country.?of.?(residence|birth)|openness|conscientiousness|extraversion|agreeableness|neuroticism)$/i;

/** Whether a key or a column says who someone is. */
export function isPersonal(key: string): boolean {
  return PERSONAL_SECTION.test(key) || PERSONAL_FACT.test(key.trim());
}

/** The id of an author whose record gives none. Exports leave it out again. */
export function unnamedAuthor(narrative: string): string {
  return `author-${foldKey(narrative)}`;
}

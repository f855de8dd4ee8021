import { writeWording } from "@/lib/protocols/appraisal/files/wording-file";
import { DIMENSIONS, RATINGS } from "@/lib/protocols/appraisal/vocabulary";

/** Made-up words for all that a record is keyed or valued by. */
export const OTHER_WORDING = {
  ...Object.fromEntries(RATINGS.map(({ key, name }) => [key, `On ${name}.`])),
  ...Object.fromEntries([1, 2, 3, 4, 5].map((point) => [`agreement.${point}`, "*".repeat(point)])),
  "positive_level.4": "Rather good",
  "positive_labels.joy": "Glee",
};

export const OTHER_TOML = writeWording(OTHER_WORDING);

/** A whole record in that wording. */
export function recordFile(more: object = {}) {
  return {
    cognitive_questions: {
      summary_answers: Object.fromEntries(DIMENSIONS.map((key) => [key, `My ${key}.`])),
    },
    appraisal_ratings: Object.fromEntries(RATINGS.map(({ name }) => [`On ${name}.`, "**"])),
    emotion_labels: {
      positive_level: "4 - Rather good",
      negative_level: "0 - Not negative",
      positive_emotion_labels: ["Glee"],
      negative_emotion_labels: [],
    },
    ...more,
  };
}

export function authorFile(more: object = {}) {
  return recordFile({ story_collection: { final_scenario: "I missed the bus." }, ...more });
}

/** Each value as JSON, but for those that are texts already. */
export function asTexts(files: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).map(([path, value]) => [
      path,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  );
}

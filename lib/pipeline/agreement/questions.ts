import type { Field, FieldValue, Form } from "@/lib/protocols/field";
import type { SubmittedAnswers, SubmittedEpisode } from "@/lib/protocols/submitted";

/** Something that people can agree on: a field, or whether to keep an episode or an item at all. */
export interface Question {
  field: Field;
  /** Whose episode it is, and when, is shown even to a blind annotator. */
  shownToBlind: boolean;
  /** One person's answers on one item, by episode; under null where the question is about the item. */
  answersIn(answers: SubmittedAnswers): Map<string | null, FieldValue | undefined>;
}

function eitherOr(key: string, label: string, help: string, options: string[]): Field {
  return { kind: "choice", key, label, help, options: options.map((id) => ({ id, label: id })) };
}

/** A merge can leave a person with two of one episode. The one that they kept comes last, and so counts. */
function episodesIn({ unsuitable, episodes }: SubmittedAnswers): SubmittedEpisode[] {
  if (unsuitable !== null) return [];
  return episodes.toSorted((a, b) => Number(a.rejection === null) - Number(b.rejection === null));
}

const SUITABLE: Question = {
  field: eitherOr("clip-suitable", "Suitable clip", "Whether the clip can be annotated.", [
    "Suitable",
    "Unsuitable",
  ]),
  shownToBlind: false,
  answersIn: ({ unsuitable }) => new Map([[null, unsuitable === null ? "Suitable" : "Unsuitable"]]),
};

const KEPT: Question = {
  field: eitherOr("chain-kept", "Kept chain", "Whether the chain is kept.", ["Kept", "Rejected"]),
  shownToBlind: false,
  answersIn: (answers) =>
    new Map(episodesIn(answers).map(({ id, rejection }) => [id, rejection === null ? "Kept" : "Rejected"])),
};

function questionOn(field: Field, shownToBlind: boolean): Question {
  return {
    field,
    shownToBlind,
    answersIn(answers) {
      const kept = episodesIn(answers).filter(({ rejection }) => rejection === null);
      return new Map(kept.map(({ id, values }) => [id, values[field.key]]));
    },
  };
}

/** In a study, nobody keeps or rejects anything, and nothing is drafted. */
export function questionsOf(form: Form, { isAdjudicated } = { isAdjudicated: true }): Question[] {
  const onFields = form.flatMap(({ title, groups }) =>
    groups.flatMap(({ fields }) =>
      fields.map((field) => questionOn(field, isAdjudicated && title === undefined)),
    ),
  );
  return isAdjudicated ? [SUITABLE, KEPT, ...onFields] : onFields;
}

import type { Field, FieldGroup, Form } from "../field";
import type { ProtocolSettings } from "../protocol";
import { DIMENSIONS, groupsKey, levelKey, RATINGS, type Valence, VALENCES } from "./vocabulary";
import { agreementOptions, groupOptions, levelOptions, type Wording, wordsFor } from "./wording";

/** `bodily_motives` as "Bodily motives". */
export function titleOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

function named(key: string, wording?: Wording): Pick<Field, "key" | "label" | "help"> {
  return { key, label: titleOf(key.replace(".", ": ")), help: wordsFor(key, wording) };
}

function ratingGroups(wording?: Wording): FieldGroup[] {
  const options = agreementOptions(wording);
  return DIMENSIONS.map((dimension) => ({
    caption: titleOf(dimension),
    fields: RATINGS.filter((rating) => rating.dimension === dimension).map(({ key }) => ({
      ...named(key, wording),
      kind: "choice",
      ordered: true,
      options,
    })),
  }));
}

function emotionGroup(valence: Valence, wording?: Wording): FieldGroup {
  const level = named(levelKey(valence), wording);
  const groups = { ...named(groupsKey(valence), wording), label: `${titleOf(valence)} emotions` };
  return {
    caption: titleOf(valence),
    fields: [
      { ...level, kind: "choice", ordered: true, options: levelOptions(valence, wording) },
      { ...groups, kind: "set", options: groupOptions(valence, wording) },
    ],
  };
}

export function appraisalForm({ wording }: Pick<ProtocolSettings, "wording">): Form {
  const reasoning = DIMENSIONS.map((key): Field => ({ ...named(key, wording), kind: "text" }));
  return [
    { key: "reasoning", title: "Reasoning", groups: [{ fields: reasoning }] },
    { key: "ratings", title: "Ratings", groups: ratingGroups(wording) },
    { key: "emotions", title: "Emotions", groups: VALENCES.map((valence) => emotionGroup(valence, wording)) },
  ];
}

import type { Option } from "../field";
import type { ProtocolSettings } from "../protocol";
import {
  type Dimension,
  type Group,
  GROUPS,
  groupsKey,
  LEVEL_SCALE,
  levelKey,
  pointsOf,
  RATING_SCALE,
  type RatingKey,
  type Valence,
  VALENCES,
} from "./vocabulary";

/** A field's question or statement is under the field's key, and an option's label under `optionKey`. */
export type Wording = NonNullable<ProtocolSettings["wording"]>;

/** The one scale that all ratings share. */
export const AGREEMENT = "agreement";

export function optionKey(list: string, id: string | number): string {
  return `${list}.${id}`;
}

/* In the first person throughout: an observer answers in the author's place. */

const QUESTIONS: Record<Dimension, string> = {
  relevance: "What was at stake for you, and why was it important or not?",
  certainty: "How well did you understand what was happening, and what took you by surprise?",
  congruence: "What did you gain or lose by it?",
  control: "How much could you do about it, and what made that so?",
  accountability: "To whom or what do you put it down, and why?",
};

const STATEMENTS: Record<RatingKey, string> = {
  "relevance.general": "What happened is important to me.",
  "relevance.urgency": "It calls for me to act at once.",
  "relevance.goals": "It bears on what I am trying to achieve.",
  "relevance.bodily_motives": "My health, safety or bodily comfort is at stake.",
  "relevance.social_motives": "People I care about are part of it.",
  "relevance.identity_motives": "It touches my values, or how I see myself.",
  "certainty.construal": "I understand what is happening.",
  "certainty.outlook": "I can tell how things will go from here.",
  "certainty.predictability": "I expected something like this.",
  "certainty.novelty": "I have not been through anything like it before.",
  "congruence.general": "On the whole, what happened is good for me.",
  "congruence.outlook": "Things are likely to improve from here.",
  "congruence.positive_prediction_error": "It turned out better than I had thought it would.",
  "congruence.negative_prediction_error": "It turned out worse than I had thought it would.",
  "control.general": "I can steer what happens.",
  "control.select": "I am free to walk away from it.",
  "control.vicarious": "There is somebody who could deal with it on my behalf.",
  "control.effortful": "Dealing with it takes hard work.",
  "accountability.self": "It came about because of me.",
  "accountability.other": "It came about because of another person.",
  "accountability.intentionality": "Somebody meant it to happen.",
  "accountability.fairness": "The outcome is a just one.",
};

const AGREEMENT_LABELS = ["Fully disagree", "Partly disagree", "In between", "Partly agree", "Fully agree"];
const LEVEL_LABELS = ["Not", "Barely", "Mildly", "Fairly", "Clearly", "Strongly", "Intensely"];

const GROUP_LABELS: Record<Group, string> = {
  hope: "Hope or optimism",
  gratitude: "Gratitude",
  joy: "Joy or happiness",
  love: "Love or closeness",
  amusement: "Amusement",
  compassion: "Compassion or sympathy",
  inspiration: "Inspiration or admiration",
  calm: "Calm or ease",
  pride: "Pride or confidence",
  excitement: "Excitement",
  anger: "Anger or frustration",
  worry: "Worry or fear",
  sadness: "Sadness",
  disgust: "Disgust",
  despair: "Despair",
  shame: "Shame or embarrassment",
  loneliness: "Loneliness",
  panic: "Panic or alarm",
  guilt: "Guilt or remorse",
  confusion: "Confusion or surprise",
};

function emotionWording(valence: Valence): [string, string][] {
  return [
    [levelKey(valence), `How ${valence} did you feel as it ended?`],
    [groupsKey(valence), `Which ${valence} feelings did you have, if any?`],
    ...LEVEL_LABELS.map((degree, level): [string, string] => [
      optionKey(levelKey(valence), level),
      `${degree} ${valence}`,
    ]),
    ...GROUPS[valence].map((id): [string, string] => [optionKey(groupsKey(valence), id), GROUP_LABELS[id]]),
  ];
}

export const DEFAULT_WORDING: Readonly<Record<string, string>> = {
  ...QUESTIONS,
  ...STATEMENTS,
  ...Object.fromEntries(
    AGREEMENT_LABELS.map((label, index) => [optionKey(AGREEMENT, RATING_SCALE.min + index), label]),
  ),
  ...Object.fromEntries(VALENCES.flatMap(emotionWording)),
};

/** A project's words for a key, or else ours. */
export function wordsFor(key: string, wording: Wording = {}): string {
  return wording[key] ?? DEFAULT_WORDING[key] ?? key;
}

function optionsOf(list: string, ids: readonly (string | number)[], wording?: Wording): Option[] {
  return ids.map((id) => ({ id: String(id), label: wordsFor(optionKey(list, id), wording) }));
}

export function agreementOptions(wording?: Wording): Option[] {
  return optionsOf(AGREEMENT, pointsOf(RATING_SCALE), wording);
}

export function levelOptions(valence: Valence, wording?: Wording): Option[] {
  return optionsOf(levelKey(valence), pointsOf(LEVEL_SCALE), wording);
}

export function groupOptions(valence: Valence, wording?: Wording): Option[] {
  return optionsOf(groupsKey(valence), GROUPS[valence], wording);
}

import type { Values } from "../field";
import type { Mistake, ProtocolSettings } from "../protocol";
import { asList, asSpan, asText } from "../value";
import { isOffered, labelsOn, NO_VARIANT } from "../variant/variant";
import { chainUnder } from "./fields";
import { CATEGORY_LIST } from "./variability";
import { CATEGORIES, type Category } from "./vocabulary";

/** An anchor's words and kind would hint at the feeling, so only its times are left. */
export function blindDraft({ subject, anchor }: Values): Values {
  const span = asSpan(anchor);
  return {
    ...(subject !== undefined && { subject }),
    ...(span && { anchor: { start: span.start, end: span.end } }),
  };
}

/** Careful people mix up the categories in each of these, so one for another is no fair mistake to plant. */
const NEIGHBOURS: readonly (readonly Category[])[] = [
  ["Anger", "Frustration", "Disgust"],
  ["Sadness", "Guilt", "Embarrassment", "Frustration"],
  ["Fear", "Anxiety", "Surprise", "Embarrassment", "Guilt"],
  ["Happiness", "Relief", "Surprise"],
  ["Neutral", "Relief"],
];

const FAR_INTENSITY: Partial<Record<string, string>> = { None: "High", Low: "High", High: "Low" };

/** Each says what can be seen or heard, so another clip's text is plainly wrong to whoever watches this one. */
const OBSERVED = ["environment", "facial_expression", "body_language"];

/** Of a category that a project added, renamed or widened, nothing tells what lies far from it. */
function unchangedCategories({ variant = NO_VARIANT }: ProtocolSettings): Category[] {
  const labels = labelsOn(CATEGORY_LIST, variant);
  return CATEGORIES.filter(
    (category) =>
      labels.some((each) => each.id === category && each.label === category && isOffered(each)) &&
      !labels.some(({ mergedInto }) => mergedInto === category),
  );
}

function otherCategories(values: Values, settings: ProtocolSettings): Mistake[] {
  const given = asList(values.coarse_category);
  const unchanged = unchangedCategories(settings);
  if (!given.every((id) => unchanged.some((category) => category === id))) return [];
  const near = NEIGHBOURS.filter((group) => group.some((category) => given.includes(category))).flat();
  const far = given.length > 0 ? unchanged.filter((category) => !near.includes(category)) : [];
  return far.map((category) => ({ field: "coarse_category", value: [category] }));
}

function borrowedTexts(values: Values, other: Values): Mistake[] {
  // The face of someone who feels the same might well fit here too.
  const feelsAlike = values.polarity === undefined || other.polarity === values.polarity;
  return OBSERVED.flatMap((field) => {
    const value = other[field];
    const fits = value === values[field] || (feelsAlike && field !== "environment");
    return value === undefined || values[field] === undefined || fits ? [] : [{ field, value }];
  });
}

export function mistakesFor(
  stored: Values,
  elsewhere: readonly Values[],
  settings: ProtocolSettings,
): Mistake[] {
  const values = chainUnder(settings.variant, stored);
  const intensity = FAR_INTENSITY[asText(values.intensity) ?? ""];
  return [
    ...otherCategories(values, settings),
    ...(intensity ? [{ field: "intensity", value: intensity }] : []),
    ...elsewhere.flatMap((other) => borrowedTexts(values, other)),
  ];
}

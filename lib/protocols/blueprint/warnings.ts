import { fieldsOf, labelOf, type Values } from "../field";
import { isInOtherScript, languageName } from "../language";
import type { EpisodeContext, Finding } from "../protocol";
import { mapPeople } from "../roster";
import { asList, asPersonText, asText, peopleIn } from "../value";
import { lettersOf, quotationsIn } from "../words";
import { categoriesOf, chainUnder, fieldsUnder, form } from "./fields";
import { cited, fix, warning, withUsableFixes } from "./finding";
import { namesOf, peopleCalled } from "./people";
import { missingTacticWarnings } from "./tactic";
import { allowsCore, coreGaps, supportedTasks } from "./tasks";
import { isAmong } from "./vocabulary";

/** Surprise and Neutral lean neither way, so no polarity is against them. */
const LEANING: Readonly<Partial<Record<string, "Positive" | "Negative">>> = {
  Happiness: "Positive",
  Relief: "Positive",
  Anger: "Negative",
  Sadness: "Negative",
  Fear: "Negative",
  Disgust: "Negative",
  Guilt: "Negative",
  Frustration: "Negative",
  Anxiety: "Negative",
  Embarrassment: "Negative",
};

/** A quotation may skip words, or join sentences that another speaker's line comes between. */
const QUOTATION_BREAK = /[.!?…。！？]+|\[[^[\]]*\]/;

const list = new Intl.ListFormat("en-GB");

function named(ids: readonly string[], { settings }: EpisodeContext): string {
  return list.format(ids.map((id) => labelOf(categoriesOf(settings), id)));
}

function taskWarnings(values: Values, { settings }: EpisodeContext): Finding[] {
  if (supportedTasks(values).length > 0 || !allowsCore(settings.variant?.switchedOff ?? [])) return [];
  const message = `This chain yields no question. For a first one it needs ${list.format(coreGaps(values))}.`;
  return [warning("no_task", null, message)];
}

function polarityWarnings(values: Values, context: EpisodeContext): Finding[] {
  const polarity = asText(values.polarity);
  if (polarity !== "Positive" && polarity !== "Negative") return [];
  const opposite = polarity === "Positive" ? "Negative" : "Positive";
  const categories = asList(values.coarse_category);
  const against = categories.filter((category) => LEANING[category] === opposite);
  if (against.length === 0 || against.length < categories.length) return [];
  const message = `${polarity} is unusual for ${named(against, context)}.`;
  return [warning("polarity", "polarity", message, [fix(`Use ${opposite}`, "polarity", opposite)])];
}

function emotionsOf(values: Values, { settings }: EpisodeContext): string[] {
  const known = categoriesOf(settings);
  return asList(values.coarse_category).filter(
    (category) => isAmong(known, category) && category !== "Neutral",
  );
}

function intensityWarnings(values: Values, context: EpisodeContext): Finding[] {
  const emotions = emotionsOf(values, context);
  if (values.intensity !== "None" || emotions.length === 0) return [];
  const message = `Intensity None means that nothing is felt, yet the chain has ${named(emotions, context)}.`;
  return [warning("intensity", "intensity", message, [fix("Use Low", "intensity", "Low")])];
}

function neutralWarnings(values: Values, context: EpisodeContext): Finding[] {
  const categories = asList(values.coarse_category);
  const emotions = emotionsOf(values, context);
  if (!categories.includes("Neutral") || emotions.length === 0) return [];
  const others = categories.filter((category) => category !== "Neutral");
  const neutral = named(["Neutral"], context);
  // The category that is felt has to stay.
  const remedy =
    values.source_affect_state === "Neutral"
      ? fix(`Keep only ${neutral}`, "coarse_category", ["Neutral"])
      : fix(`Remove ${neutral}`, "coarse_category", others);
  const message = `${neutral} means no emotion, yet it stands beside ${named(emotions, context)}.`;
  return [warning("neutral", "coarse_category", message, [remedy])];
}

function goalWarnings(values: Values): Finding[] {
  if (values.tactic_type !== "None" || values.goal === undefined) return [];
  const message = "Under tactic None nothing is regulated, so there is no goal.";
  return [warning("goal", "goal", message, [fix("Remove the goal", "goal", null)])];
}

function soundWarnings(values: Values, { draftedWithoutSound = [] }: EpisodeContext): Finding[] {
  if (values.vocal_cues === undefined || !draftedWithoutSound.includes("vocal_cues")) return [];
  const message = "The model that drafted this heard no sound. Listen before you accept it.";
  return [warning("no_sound", "vocal_cues", message, [fix("Remove it", "vocal_cues", null)])];
}

function quotationWarnings(values: Values, { cues = [] }: EpisodeContext): Finding[] {
  const text = asText(values.verbal_content) ?? "";
  const quotations = quotationsIn(text).map(({ start, end }) => text.slice(start, end));
  if (quotations.length === 0 || cues.length === 0) return [];
  const spoken = lettersOf(cues.map((cue) => cue.text).join(" "));
  const unspoken = quotations.filter((quotation) =>
    quotation.split(QUOTATION_BREAK).some((part) => !spoken.includes(lettersOf(part))),
  );
  if (unspoken.length === 0) return [];
  return [warning("quotation", "verbal_content", `No subtitle holds ${unspoken.map(cited).join(" or ")}.`)];
}

function scriptWarnings(values: Values, { settings, roster = [] }: EpisodeContext): Finding[] {
  const fields = fieldsOf(form(settings));
  const labels = [
    ...roster.map(({ label }) => label),
    ...peopleIn(fields, values).map((id) => labelOf(roster, id)),
  ];
  const names = labels.flatMap((label) => [label, ...namesOf(label)]);
  return fields.flatMap(({ key, kind }) => {
    const text = kind === "text" ? asText(values[key]) : asPersonText(values[key])?.text;
    if (!text || !isInOtherScript(text, settings.answerLanguage, names)) return [];
    const message = `Answers are written in ${languageName(settings.answerLanguage)}, and this is in another script.`;
    return [warning("script", key, message)];
  });
}

function rosterWarnings(values: Values, { settings, roster }: EpisodeContext): Finding[] {
  if (!roster) return [];
  const listed = new Set(roster.flatMap(({ id, label }) => [id, label]));
  return fieldsOf(form(settings)).flatMap((field) => {
    const value = values[field.key];
    if (value === undefined) return [];
    const strangers = peopleIn([field], values).filter((person) => !listed.has(person));
    return strangers.map((stranger) => {
      const fixes = peopleCalled(stranger, roster).map(({ id, label }) => {
        const replaced = mapPeople(field, value, (person) => (person === stranger ? id : person));
        return fix(`Use ${label}`, field.key, replaced);
      });
      return warning("roster", field.key, `${cited(stranger)} is not among the clip's people.`, fixes);
    });
  });
}

const RULES: readonly ((values: Values, context: EpisodeContext) => Finding[])[] = [
  taskWarnings,
  neutralWarnings,
  polarityWarnings,
  intensityWarnings,
  soundWarnings,
  quotationWarnings,
  (values, { settings }) => missingTacticWarnings(values, categoriesOf(settings)),
  goalWarnings,
  scriptWarnings,
  rosterWarnings,
];

/** What deserves a second look, and never blocks. */
export function findWarnings(stored: Values, context: EpisodeContext): Finding[] {
  const { variant } = context.settings;
  const values = chainUnder(variant, stored);
  const warnings = RULES.flatMap((rule) => rule(values, context));
  return withUsableFixes(warnings, fieldsUnder(variant));
}

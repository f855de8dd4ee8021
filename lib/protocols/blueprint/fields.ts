import {
  type Field,
  type FieldGroup,
  fieldsOf,
  type FieldValue,
  type Form,
  labelOf,
  type Option,
  type Values,
} from "../field";
import type { ProtocolSettings } from "../protocol";
import { valueSchema } from "../value-schema";
import { currentValues, valuesOn } from "../variant/reading";
import { isOffered, labelsOn, NO_VARIANT, type Variant, varyForm } from "../variant/variant";
import { CATEGORY_LIST, VARIABILITY } from "./variability";
import { ANCHOR_KINDS, CATEGORIES, INTENSITIES, POLARITIES, TACTICS } from "./vocabulary";

export const MENTAL_CONDITION = "mental_condition";

export const STATE = ["object", "coarse_category", "fine_description", "polarity", "intensity"] as const;
export const CHANNELS = ["facial_expression", "body_language", "vocal_cues", "verbal_content"] as const;
export const EFFECTS = ["mental_effect", "affective_effect", "physical_effect"] as const;

function options(labels: readonly string[]): Option[] {
  return labels.map((label) => ({ id: label, label }));
}

function text(key: string, label: string, help: string): Field {
  return { kind: "text", key, label, help };
}

function effect(key: string, label: string, what: string): Field {
  const help = `${what} The recipient may be the subject. Follow the response until something else prompts it.`;
  return { kind: "personText", key, label, help };
}

const CATEGORY_HELP = "What is felt, which may not be what is shown; the main one first.";

const EPISODE: FieldGroup = {
  fields: [
    { kind: "person", key: "subject", label: "Subject", help: "The person who has the feeling." },
    {
      kind: "span",
      key: "anchor",
      label: "Anchor",
      help: "The moment at which the feeling shows: a spoken line, a look, a movement or a sound.",
      options: options(ANCHOR_KINDS),
    },
  ],
};

const SITUATION: FieldGroup = {
  caption: "where it happens",
  fields: [
    text("environment", "Setting", "The place and the occasion, without emotion words."),
    { kind: "people", key: "characters", label: "Present", help: "Everyone who is there." },
    text("event", "Event", "What is going on, as a bystander would report it, without emotion words."),
  ],
};

const STANCE: FieldGroup = {
  caption: "what they bring to it",
  fields: [
    text("belief", "Belief", "What the subject already takes to be true."),
    text("desire", "Desire", "What the subject already wants."),
    text("intention", "Intention", "What the subject already means to do."),
  ],
};

const CAUSE: FieldGroup = {
  caption: "what set it off",
  fields: [
    text("external_reality", "External reality", "The event that started the feeling, as plain fact."),
    text(
      "internal_driver",
      "Internal driver",
      "Why that event matters to the subject: the belief, desire or intention that it touches.",
    ),
  ],
};

const FEELING: FieldGroup = {
  caption: "what is felt",
  fields: [
    { kind: "person", key: "object", label: "Toward", help: "The person at whom the feeling is aimed." },
    {
      kind: "set",
      key: "coarse_category",
      label: "Category",
      help:
        `${CATEGORY_HELP} Fear is of a danger at hand, ` +
        "Anxiety of what may come. Anger blames someone, Frustration meets an obstacle.",
      options: options(CATEGORIES),
    },
    text("fine_description", "Nuance", "The shade or blend of the feeling, in a phrase."),
    {
      kind: "choice",
      key: "polarity",
      label: "Polarity",
      help:
        "Mixed means pleasant and unpleasant at the same moment. A smile over sadness is regulation, " +
        "and one feeling after another makes two chains.",
      options: options(POLARITIES),
    },
    {
      kind: "choice",
      key: "intensity",
      label: "Intensity",
      help:
        "Rate the feeling, not the display: a calm face can hide High. Low sits in the background, " +
        "Medium visibly guides the person, High takes them over.",
      options: options(INTENSITIES),
      ordered: true,
    },
  ],
};

const DISPLAY: FieldGroup = {
  caption: "what is shown",
  fields: [
    text("facial_expression", "Face", "What the eyes, brows and mouth do. Describe it; do not interpret it."),
    text("body_language", "Body", "Posture, gesture and movement. Describe them; do not interpret them."),
    text("vocal_cues", "Voice", "How the voice sounds: pitch, pace, volume, pauses, sighs."),
    {
      kind: "text",
      key: "verbal_content",
      label: "Words",
      help: "What the subject says. Put exact words in quotation marks.",
      quotesSpeech: true,
    },
  ],
};

const REGULATION: FieldGroup = {
  caption: "how it is regulated",
  fields: [
    {
      kind: "choice",
      key: "source_affect_state",
      label: "Felt",
      help: "The category that is really felt. It is one of the chain's categories.",
      options: options(CATEGORIES),
    },
    {
      kind: "choice",
      key: "target_affect_state",
      label: "Shown",
      help: "The category that the subject means to show. A feeling that is only hidden keeps its own category here.",
      options: options(CATEGORIES),
    },
    {
      kind: "choice",
      key: "tactic_type",
      label: "Tactic",
      help:
        "None: shown as it is felt. Suppression: shown weaker, or hidden. Amplification: shown stronger. " +
        "Substitution: another emotion is shown in its place. Fabrication: one is shown where none is felt.",
      options: options(TACTICS),
    },
    text("goal", "Goal", "What the subject hopes to gain by changing the display. Empty under tactic None."),
    text("evidence", "Cues", "What can be seen or heard that tells whether the display matches the feeling."),
  ],
};

const CONSEQUENCES: FieldGroup = {
  caption: "what follows",
  fields: [
    effect("mental_effect", "Mental", "What someone comes to believe or want as a result."),
    effect("affective_effect", "Affective", "What someone comes to feel as a result."),
    effect("physical_effect", "Physical", "What someone does as a result, on screen."),
  ],
};

function formWith(condition: readonly FieldGroup[]): Form {
  return [
    { key: "episode", groups: [EPISODE] },
    { key: "condition", title: "Condition", groups: condition },
    { key: "affect", title: "Affect", groups: [FEELING, DISPLAY, REGULATION] },
    { key: "effect", title: "Effect", groups: [CONSEQUENCES] },
  ];
}

const USUAL_FORM = formWith([SITUATION, CAUSE]);
const FULL_FORM = formWith([SITUATION, STANCE, CAUSE]);

/** Whatever a project has switched on: a file may hold any of them. */
export const ALL_FIELDS: readonly Field[] = fieldsOf(FULL_FORM);

export function canBeSaved(field: Field, value: FieldValue): boolean {
  return valueSchema(field).safeParse(value).success;
}

export function categoriesOf({ variant = NO_VARIANT }: ProtocolSettings): Option[] {
  return labelsOn(CATEGORY_LIST, variant).filter(isOffered);
}

/** The usual help names categories, which the project may not have. */
function withOwnHelp(field: Field): Field {
  if (field.key !== "coarse_category" || field.kind !== "set") return field;
  const has = (name: string): boolean => field.options.some(({ label }) => label === name);
  if (["Fear", "Anxiety", "Anger", "Frustration", "Neutral"].every(has)) return field;
  return {
    ...field,
    help: `${CATEGORY_HELP} ${labelOf(field.options, "Neutral")} is the neutral one: no emotion.`,
  };
}

const variedForms = new WeakMap<Variant, Map<Form, Form>>();

function varied(base: Form, variant: Variant | undefined): Form {
  if (!variant) return base;
  const forms = variedForms.get(variant) ?? new Map<Form, Form>();
  const made =
    forms.get(base) ??
    varyForm(base, VARIABILITY, variant).map((stage) => ({
      ...stage,
      groups: stage.groups.map((group) => ({ ...group, fields: group.fields.map(withOwnHelp) })),
    }));
  variedForms.set(variant, forms.set(base, made));
  return made;
}

export function form(settings: ProtocolSettings): Form {
  return varied(settings.switchedOn.includes(MENTAL_CONDITION) ? FULL_FORM : USUAL_FORM, settings.variant);
}

/** `ALL_FIELDS` as a variant leaves them. */
export function fieldsUnder(variant: Variant | undefined): readonly Field[] {
  return variant ? fieldsOf(varied(FULL_FORM, variant)) : ALL_FIELDS;
}

/** What rules and templates see of a chain: no field that is off, and no label that was removed. */
export function chainUnder(variant: Variant | undefined, values: Values): Values {
  const fields = fieldsUnder(variant);
  return variant ? currentValues(fields, valuesOn(fields, values)) : values;
}

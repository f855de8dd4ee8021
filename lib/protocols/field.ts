/** A field is declared once. Its form control, its schemas and its comparison all follow from this. */

/** Values hold the id, so that a label can be renamed without touching any answer. */
export interface Option {
  id: string;
  label: string;
}

/** An entry in a project's own list of options. */
export interface Label extends Option {
  /** Set once it is removed: the id of the label that answers which hold it are read as. */
  mergedInto?: string;
}

/** Someone in a clip. The id is the label that they first had; a value that is no one's id is its own label. */
export interface Person extends Option {
  /** The id of the person that this one turned out to be. */
  mergedInto?: string;
}

export interface Span {
  start: number;
  end: number;
  kind?: string;
  speaker?: string;
  text?: string;
}

/** Either part may be missing while someone works, or in a faulty draft; the protocol's rules say so. */
export interface PersonText {
  person?: string;
  text?: string;
}

export type FieldValue = string | string[] | Span | PersonText;

/** One episode's values by field key. An empty field has no entry. */
export type Values = Readonly<Partial<Record<string, FieldValue>>>;

interface FieldBase {
  key: string;
  /** One or two words, beside the value in the form. */
  label: string;
  /** What belongs in the field, for people and for the drafting model. */
  help: string;
}

export type Field = FieldBase &
  /** `quotesSpeech` marks the field that selected subtitle words go into. */
  (
    | { kind: "text"; quotesSpeech?: boolean }
    | { kind: "choice"; options: readonly Option[]; merged?: readonly Label[]; ordered?: boolean }
    /** Several options, the main one first. */
    | { kind: "set"; options: readonly Option[]; merged?: readonly Label[] }
    | { kind: "person" }
    | { kind: "people" }
    /** `options` are the kinds of span. */
    | { kind: "span"; options: readonly Option[] }
    | { kind: "personText" }
  );

export interface FieldGroup {
  /** A small heading inside the stage. */
  caption?: string;
  fields: readonly Field[];
}

export interface Stage {
  key: string;
  /** The opening stage, which says whose episode this is, has none. */
  title?: string;
  groups: readonly FieldGroup[];
}

export type Form = readonly Stage[];

export function fieldsOf(form: Form): Field[] {
  return form.flatMap((stage) => stage.groups.flatMap((group) => group.fields));
}

export function labelOf(options: readonly Option[], id: string): string {
  return options.find((option) => option.id === id)?.label ?? id;
}

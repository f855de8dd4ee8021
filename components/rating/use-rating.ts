import { useState, useSyncExternalStore } from "react";
import type { AnswerSheet, SheetState } from "@/lib/client/answer-sheet";
import type { OpenAssignment } from "@/lib/client/sitting";
import type { Intent } from "@/lib/client/undo";
import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { Field, FieldValue, Form, Values } from "@/lib/protocols/field";
import type { Finding, Fix } from "@/lib/protocols/protocol";
import { protocolById } from "@/lib/protocols/registry";
import { asList } from "@/lib/protocols/value";
import type { Evidence } from "@/lib/protocols/verdict";
import {
  answering,
  changing,
  citing,
  errorOf,
  fieldsIn,
  findingsIn,
  nextDue,
  type Rated,
  reachableFields,
  valuesIn,
} from "./moves";

/** A new object on every move, which is what brings the keyboard's focus along. A null field is the form's end. */
export interface Cursor {
  field: string | null;
}

/** The form on screen, and everything that can be done to it. */
export interface Rating extends Rated, SheetState {
  assignment: AssignmentView;
  sheet: AnswerSheet;
  form: Form;
  values: Values;
  findings: Finding[];
  cursor: Cursor;
  /** The one that the cursor is on. */
  field: Field | undefined;
  /** Its time ranges. */
  ranges: readonly Evidence[];
  goTo: (field: string | null) => void;
  step: (by: 1 | -1) => void;
  moveOn: () => void;
  /** Answers and stays. */
  keep: (field: Field, value: FieldValue | undefined) => void;
  /** Answers, and moves on unless the field needs more. */
  answer: (field: Field, value: FieldValue | undefined) => void;
  /** Answers with an option, or adds it to a set or takes it out. */
  choose: (field: Field, optionId: string) => void;
  fix: (changes: Fix["changes"]) => void;
  /** Gives the cursor's field a time range, and moves on where that is what it lacked. */
  cite: (range: Evidence) => void;
  replaceRanges: (old: readonly Evidence[], fresh?: Evidence) => void;
  undo: () => void;
  redo: () => void;
}

function ratedOn({ assignment, sheet }: OpenAssignment): Rated {
  const [annotation] = sheet.state.answers.annotations;
  if (!annotation) throw new Error("A study's item has no form.");
  const context = { settings: assignment.settings, duration: assignment.clip.duration };
  return { protocol: protocolById(assignment.protocol), context, annotation };
}

/** Where the work stopped; on a form that is complete, its first field. */
function firstCursor(rated: Rated): Cursor {
  return { field: nextDue(rated, null) ?? fieldsIn(rated)[0]?.key ?? null };
}

export function useRating(open: OpenAssignment): Rating {
  const { assignment, sheet } = open;
  const state = useSyncExternalStore(sheet.subscribe, sheet.getState);
  /** From the sheet itself, so it includes an edit made since the last render. */
  const now = (): Rated => ratedOn(open);
  const rated = now();
  const [cursor, setCursor] = useState(() => firstCursor(rated));
  const isRatable = state.answers.unsuitable === null;
  const field = isRatable ? fieldsIn(rated).find(({ key }) => key === cursor.field) : undefined;

  const goTo = (key: string | null): void => setCursor({ field: key });
  const isAtFault = (key: string): boolean => errorOf(findingsIn(now()), key) !== undefined;
  const keep = ({ key }: Field, value: FieldValue | undefined): void =>
    sheet.change(answering(now(), key, value));

  function answer(answered: Field, value: FieldValue | undefined): void {
    keep(answered, value);
    goTo(isAtFault(answered.key) ? answered.key : nextDue(now(), answered.key));
  }

  function toggle(set: Field, optionId: string): void {
    const held = asList(valuesIn(now())[set.key]);
    const toggled = held.includes(optionId) ? held.filter((id) => id !== optionId) : [...held, optionId];
    keep(set, toggled.length > 0 ? toggled : undefined);
    goTo(set.key);
  }

  function revisit(intents: readonly Intent[]): void {
    const touched = fieldsIn(rated).find(({ key }) =>
      intents.some((intent) => "field" in intent && intent.field === key),
    );
    if (touched) goTo(touched.key);
  }

  return {
    ...state,
    ...rated,
    assignment,
    sheet,
    form: rated.protocol.form(assignment.settings),
    values: valuesIn(rated),
    findings: findingsIn(rated),
    cursor,
    field,
    ranges: (field && rated.annotation.evidence[field.key]) ?? [],
    goTo,
    keep,
    answer,
    moveOn: () => goTo(nextDue(now(), cursor.field)),
    step(by) {
      const places = [...reachableFields(now()).map(({ key }) => key), null];
      const place = places[places.indexOf(cursor.field) + by];
      if (place !== undefined) goTo(place);
    },
    choose: (chosen, optionId) => (chosen.kind === "set" ? toggle : answer)(chosen, optionId),
    fix: (changes) => sheet.change(changing(now(), changes)),
    cite(range) {
      if (!field) return;
      const wasAtFault = isAtFault(field.key);
      sheet.change(citing(now(), field.key, [range], true));
      if (wasAtFault && !isAtFault(field.key)) goTo(nextDue(now(), field.key));
    },
    replaceRanges(old, fresh) {
      if (field)
        sheet.change([
          ...citing(now(), field.key, old, false),
          ...citing(now(), field.key, fresh ? [fresh] : [], true),
        ]);
    },
    undo: () => revisit(sheet.undo()),
    redo: () => revisit(sheet.redo()),
  };
}

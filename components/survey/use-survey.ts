import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { AnswerSheet, SheetState } from "@/lib/client/answer-sheet";
import { FormSheet } from "@/lib/client/form-sheet";
import type { OpenAssignment } from "@/lib/client/sitting";
import type { TextView } from "@/lib/pipeline/annotation/shown-item";
import { type Field, fieldsOf, type FieldValue, type Option, type Values } from "@/lib/protocols/field";
import { type Step, stepsOf, withChecks } from "@/lib/protocols/questionnaire";
import { protocolById } from "@/lib/protocols/registry";

export interface Survey extends Pick<SheetState, "clashes"> {
  form: FormSheet;
  steps: Step[];
  values: Values;
  /** What is wrong with the answers as a whole. */
  faults: string[];
  isRequired(field: Field): boolean;
  optionsOf(field: Field & { options: readonly Option[] }): readonly Option[];
  answer(field: string, value: FieldValue | undefined): void;
  dismissClashOn: AnswerSheet["dismissClashOn"];
}

/** One assignment's form, as its protocol declares it and as it stands now. */
export function useSurvey({ assignment, sheet }: OpenAssignment<TextView>): Survey {
  const { id, settings, attentionChecks } = assignment;
  const protocol = protocolById(assignment.protocol);
  const [form] = useState(() => new FormSheet(id, sheet));
  const stages = useMemo(
    () => withChecks(protocol.form(settings), attentionChecks),
    [protocol, settings, attentionChecks],
  );
  useSyncExternalStore(form.subscribe, form.getState, form.getState);
  const { clashes } = useSyncExternalStore(sheet.subscribe, sheet.getState, sheet.getState);

  useEffect(() => {
    form.recover(fieldsOf(stages).flatMap(({ key, kind }) => (kind === "text" ? [key] : [])));
    return () => form.leaveText();
  }, [form, stages]);

  const { values, none } = form;
  const findings = protocol.check(values, { settings });
  const required = new Set([
    ...protocol
      .check({}, { settings })
      .flatMap(({ severity, field }) => (severity === "error" && field) || []),
    ...attentionChecks.map(({ field }) => field.key),
  ]);
  return {
    form,
    values,
    clashes,
    steps: stepsOf(stages, { values, findings, required, none }),
    faults: findings.flatMap(({ severity, field, message }) =>
      severity === "error" && !field ? [message] : [],
    ),
    isRequired: ({ key }) => required.has(key),
    optionsOf: ({ key, options }) => protocol.narrow(key, values, settings)?.options ?? options,
    dismissClashOn: (change) => sheet.dismissClashOn(change),
    answer(field, value) {
      form.answer(field, value);
      for (const [other, follows] of Object.entries(protocol.follow(field, form.values, settings)))
        form.answer(other, follows ?? undefined);
    },
  };
}

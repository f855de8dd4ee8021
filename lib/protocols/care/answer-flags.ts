import { fieldsOf, type Form, type Values } from "../field";
import type { Flag } from "./flag";
import { batteriesOf } from "./scales";

const LEAST_MS_TO_WRITE = 3000;
const LEAST_MS_TO_CHOOSE = 500;

/** The evidence does not say which answer, since a lead who reads it may still be given the item. */
export function sameAnswerFlags(form: Form, values: Values): Flag[] {
  return batteriesOf(form).flatMap((scales): Flag[] => {
    const given = new Set(scales.map(({ key }) => values[key]));
    if (given.size > 1 || given.has(undefined)) return [];
    return [
      { code: "same_answers", evidence: `All ${scales.length} scales of one step have the same answer.` },
    ];
  });
}

export function speedFlags(form: Form, values: Values, spentMs: number): Flag[] {
  const answered = fieldsOf(form).filter(({ key }) => values[key] !== undefined);
  const written = answered.filter(({ kind }) => kind === "text").length;
  const leastMs = written * LEAST_MS_TO_WRITE + (answered.length - written) * LEAST_MS_TO_CHOOSE;
  if (spentMs >= leastMs) return [];
  const took = `${answered.length} answers took ${Math.floor(spentMs / 1000)} s`;
  return [{ code: "too_fast", evidence: `${took}, where ${leastMs / 1000} s is the least to expect.` }];
}

import type { Field, FieldValue } from "../field";
import type { Finding, Fix } from "../protocol";
import { canBeSaved } from "./fields";

const EXCERPT_LENGTH = 60;

export function error(code: string, field: string | null, message: string, fixes: Fix[] = []): Finding {
  return { severity: "error", code, field, message, fixes };
}

/** A fix built on a faulty draft can inherit its unknown label, and saving it would be refused. */
export function withUsableFixes(findings: readonly Finding[], fields: readonly Field[]): Finding[] {
  const isUsable = ({ changes }: Fix): boolean =>
    Object.entries(changes).every(([key, value]) => {
      const field = fields.find((each) => each.key === key);
      return field !== undefined && (value === null || canBeSaved(field, value));
    });
  return findings.map((finding) => ({ ...finding, fixes: finding.fixes.filter(isUsable) }));
}

export function warning(code: string, field: string | null, message: string, fixes: Fix[] = []): Finding {
  return { ...error(code, field, message, fixes), severity: "warning" };
}

export function fix(label: string, field: string, value: FieldValue | null): Fix {
  return { label, changes: { [field]: value } };
}

/** A user's text inside a message: in quotation marks, on one line, and short. */
export function cited(text: string): string {
  const line = text.replace(/\s+/g, " ");
  return `"${line.length > EXCERPT_LENGTH ? `${line.slice(0, EXCERPT_LENGTH).toWellFormed()}…` : line}"`;
}

const alternatives = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** `None, Suppression or Amplification` */
export function oneOf(labels: readonly string[]): string {
  return alternatives.format(labels);
}

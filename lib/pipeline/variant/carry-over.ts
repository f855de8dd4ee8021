import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { fieldsOf, type Values } from "@/lib/protocols/field";
import type { Origins } from "@/lib/protocols/submitted";
import { sameValue } from "@/lib/protocols/value";
import type { Annotation } from "@/lib/protocols/verdict";
import { protocolOf } from "../projects";
import type { StandingValues } from "../review/standing";
import type { VerifiedEpisode } from "../review/verified";
import { readValues } from "./stored";

/**
 * An episode that is verified again, with what nobody could see of it before: its values in fields that are off, and
 * each removed label that still reads as the value chosen. So switching on, or putting back, loses nothing.
 */
export function withUnseenKept(
  project: Project,
  kept: VerifiedEpisode,
  standing: StandingValues | null,
): VerifiedEpisode {
  if (!standing) return kept;
  const { protocol, settings } = protocolOf(project);
  const shown = new Set(fieldsOf(protocol.form(settings)).map(({ key }) => key));
  const ofHidden = <T>(byField: Readonly<Record<string, T>>): Record<string, T> =>
    Object.fromEntries(Object.entries(byField).filter(([key]) => !shown.has(key)));

  const stored = fromJson<Values>(standing.values);
  const current = readValues(project, stored);
  const unchanged = Object.entries(stored).filter(([key]) => sameValue(current[key], kept.values[key]));
  return {
    ...kept,
    values: { ...ofHidden(stored), ...kept.values, ...Object.fromEntries(unchanged) },
    origins: { ...ofHidden(fromJson<Origins>(standing.origins)), ...kept.origins },
    evidence: { ...ofHidden(fromJson<Annotation["evidence"]>(standing.evidence)), ...kept.evidence },
  };
}

import type { Pairing } from "@/lib/pipeline/agreement/comparisons";
import type { AgreementFilter } from "@/lib/pipeline/agreement/study";

export function queryOf({ withoutPilot, guidelinesFrom, pairing }: AgreementFilter): Record<string, string> {
  return {
    ...(withoutPilot && { withoutPilot: "true" }),
    ...(guidelinesFrom && { guidelinesFrom: String(guidelinesFrom) }),
    ...(pairing && { pairing }),
  };
}

/** The filter is part of the address, so that a view can be bookmarked and sent to someone. */
export function agreementPath(
  projectId: string,
  filter: AgreementFilter,
  more: Record<string, string> = {},
): string {
  const search = new URLSearchParams({ ...queryOf(filter), ...more }).toString();
  return `/projects/${projectId}/agreement${search && `?${search}`}`;
}

export const PAIRING_NAMES: Readonly<Record<Pairing, string>> = {
  assisted: "Both saw the draft",
  blind: "Both blind",
  mixed: "One of each",
};

/** Where on the tab one is. */
export interface Place {
  projectId: string;
  filter: AgreementFilter;
}

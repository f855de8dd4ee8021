import { foldKey } from "@/lib/formats/file-names";
import type { Erased, Materials } from "@/lib/protocols/study";
import { keepPredictions, keepWaiting, keptModels, keptPredictions, waitingRecords } from "./kept";
import { subjectOf } from "./predictions";

/** Takes out the predictions on someone's narratives, and their records that still wait for a narrative. */
export function forgetInMaterials(materials: Materials, { rater, items }: Erased): Materials {
  const theirs = new Set(items.map(foldKey));
  const changed: Record<string, string | undefined> = {};
  for (const model of keptModels(materials)) {
    const files = keptPredictions(materials, model);
    const others = [...files].filter(([path]) => !theirs.has(subjectOf(path)?.narrative ?? ""));
    if (others.length < files.size) Object.assign(changed, keepPredictions(model, new Map(others)));
  }
  const waiting = waitingRecords(materials);
  const others = waiting.filter((record) => record.rater !== rater && !theirs.has(foldKey(record.item)));
  return others.length < waiting.length ? { ...changed, ...keepWaiting(others) } : changed;
}

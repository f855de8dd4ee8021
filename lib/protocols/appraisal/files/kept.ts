import { compareNames } from "@/lib/formats/file-names";
import type { IncomingRecord, Materials } from "@/lib/protocols/study";
import { PREDICTIONS_FOLDER } from "./layout";
import type { PredictionFiles } from "./predictions";

/* What a project keeps among its materials, beside its wording file. Only an import writes these. */

const WAITING = "records waiting for their narratives";

/** Also the model's folder in an export. */
export function folderOfModel(model: string): string {
  return model === "" ? `${PREDICTIONS_FOLDER}/` : `${PREDICTIONS_FOLDER}/${model}/`;
}

export function keptModels(materials: Materials): string[] {
  const top = folderOfModel("");
  const folders = Object.keys(materials).filter((name) => name.startsWith(top));
  return folders.map((name) => name.slice(top.length, -1)).sort(compareNames);
}

export function keptPredictions(materials: Materials, model: string): PredictionFiles {
  return new Map(JSON.parse(materials[folderOfModel(model)] ?? "[]") as [string, string][]);
}

export function keepPredictions(model: string, files: PredictionFiles): Materials {
  return { [folderOfModel(model)]: JSON.stringify([...files]) };
}

/** Records that came before their narratives did. */
export function waitingRecords(materials: Materials): IncomingRecord[] {
  return JSON.parse(materials[WAITING] ?? "[]") as IncomingRecord[];
}

export function keepWaiting(records: readonly IncomingRecord[]): Materials {
  return { [WAITING]: JSON.stringify(records) };
}

import type { Collection } from "@/lib/formats/collection/collection";
import { counted } from "@/lib/formats/count";
import { foldKey, someNamesOf } from "@/lib/formats/file-names";
import { type Problem, quoted } from "@/lib/formats/problem";
import type { HeldStudy, IncomingRecord, Materials, StudyFindings } from "@/lib/protocols/study";
import { type Wording, wordsFor } from "../wording";
import { folderOfModel, keepPredictions, keepWaiting, keptPredictions, waitingRecords } from "./kept";
import { type Lexicon, lexiconOf } from "./lexicon";
import { readPredictions } from "./predictions";
import { type FolderContents, readFolder, readText, unwordedProblems, wordingFileIn } from "./read-folder";
import type { Narrative } from "./read-records";
import { differingKeys, readWording, WORDING_FILE } from "./wording-file";

interface GivenWording {
  file: string;
  text: string;
  wording: Wording;
}

async function givenWording(
  files: Collection,
  held: HeldStudy,
  problems: Problem[],
): Promise<GivenWording | undefined> {
  const file = wordingFileIn(files);
  const text = file && (await readText(files, file, problems));
  if (file === undefined || text === undefined) return undefined;
  const read = readWording(text, held.settings.wording);
  problems.push(...read.problems.map((problem) => ({ ...problem, file })));
  return read.wording && { file, text, wording: read.wording };
}

/** An export under new words would misreport what people were asked, so answers fix a project's wording. */
function whyNotTaken(
  { file, wording }: GivenWording,
  held: HeldStudy,
  hasRecords: boolean,
): Problem | undefined {
  const differing = differingKeys(wording, held.settings.wording);
  const [first] = differing;
  if (first === undefined || (!held.hasAnswers && waitingRecords(held.materials).length === 0))
    return undefined;
  const example = `${quoted(wordsFor(first, wording))} for ${quoted(wordsFor(first, held.settings.wording))}`;
  const outcome = hasRecords
    ? "The records that came with it are read by it, and will be shown and exported in the project's words."
    : "To use it, start a new project.";
  const message = `The project keeps its wording, since it has answers in it. This file differs in ${counted(differing.length, "place")}, such as ${example}. ${outcome}`;
  return { severity: hasRecords ? "warning" : "error", file, message };
}

/** An observer's copy of a narrative serves where there is no other. */
function narrativesOf(found: FolderContents, held: HeldStudy): { texts: Narrative[]; known: Set<string> } {
  const texts = [...found.narratives];
  const known = new Set([...held.itemKeys, ...texts.map(({ key }) => key)].map(foldKey));
  for (const narrative of found.quotedNarratives) {
    if (!known.has(foldKey(narrative.key))) texts.push(narrative);
    known.add(foldKey(narrative.key));
  }
  return { texts, known };
}

/** A record whose narrative is not there yet waits for a later import to bring it. */
function placeRecords(
  found: FolderContents,
  held: HeldStudy,
  known: ReadonlySet<string>,
): { records: IncomingRecord[]; materials: Materials } {
  const isPlaced = ({ item }: IncomingRecord): boolean => known.has(foldKey(item));
  const before = waitingRecords(held.materials);
  const all = [...before, ...found.records];
  const early = found.records.filter((record) => !isPlaced(record));
  if (early[0]) {
    const narratives = someNamesOf([...new Set(early.map(({ item }) => item))]);
    const message = `Waiting for their narratives (${narratives}): ${counted(early.length, "record")}. They are added when those are imported.`;
    found.problems.push({ severity: "warning", file: early[0].file, message });
  }
  const waiting = new Map(
    all
      .filter((record) => !isPlaced(record))
      .map((record) => [`${foldKey(record.item)}/${record.rater}`, record]),
  );
  const hasChanged = early.length > 0 || before.some(isPlaced);
  return { records: all.filter(isPlaced), materials: hasChanged ? keepWaiting([...waiting.values()]) : {} };
}

/** Each model's files join those that the project has of it. Like a record, a sound one is never replaced. */
function placePredictions(
  { models, problems }: FolderContents,
  held: HeldStudy,
  lexicon: Lexicon,
): Materials {
  const materials: Record<string, string | undefined> = {};
  for (const [model, { folder, files }] of models) {
    const read = readPredictions(files, lexicon);
    for (const problem of read.problems) problems.push({ ...problem, file: folder + (problem.file ?? "") });
    const [label] = read.unknownLabels;
    if (label !== undefined) {
      const message = `The project's wording lacks ${counted(read.unknownLabels.size, "label")} of these predictions, such as ${label}. Such a label is not scored.`;
      problems.push({ severity: "warning", file: folder || undefined, message });
    }

    const kept = keptPredictions(held.materials, model);
    const rival = [...files].find(([path, text]) => (kept.get(path) ?? text).trim() !== text.trim())?.[0];
    if (rival !== undefined) {
      const message = `The project has other predictions under ${folderOfModel(model)}, and keeps them. Import these from a folder of their own, such as ${folderOfModel("my-model")}.`;
      problems.push({ severity: "error", file: folder + rival, message });
      continue;
    }
    const broken = new Set(
      read.problems.filter(({ severity }) => severity === "error").map(({ file }) => file),
    );
    const sound = [...files].filter(([path]) => !broken.has(path));
    if (sound.length > 0) Object.assign(materials, keepPredictions(model, new Map([...kept, ...sound])));
  }
  return materials;
}

export async function readAppraisalFiles(files: Collection, held: HeldStudy): Promise<StudyFindings> {
  const problems: Problem[] = [];
  const given = await givenWording(files, held, problems);
  const found = await readFolder(files, lexiconOf(given?.wording, held.settings.wording));
  const refusal = given && whyNotTaken(given, held, found.records.length > 0);
  const taken = refusal ? undefined : given;
  const { texts, known } = narrativesOf(found, held);
  const { records, materials: waiting } = placeRecords(found, held, known);
  const predictions = placePredictions(found, held, lexiconOf(taken?.wording ?? held.settings.wording));

  const remedy = `Import them again together with the ${WORDING_FILE} that they were written with.`;
  const all = [
    ...problems,
    ...(refusal ? [refusal] : []),
    ...unwordedProblems(found, remedy),
    ...found.problems,
  ];
  if (!given && all.length + texts.length + found.records.length + found.models.size === 0) {
    all.push({
      severity: "error",
      message: "There are no narratives, records, predictions or wording here.",
    });
  }
  if (found.passedOver.length > 0) {
    const message = `Passed over: ${counted(found.passedOver.length, "file")} (${someNamesOf(found.passedOver)}).`;
    all.push({ severity: "warning", message });
  }
  return {
    wording: taken?.wording,
    materials: { ...(taken && { [WORDING_FILE]: taken.text }), ...predictions, ...waiting },
    texts,
    records,
    problems: all,
  };
}

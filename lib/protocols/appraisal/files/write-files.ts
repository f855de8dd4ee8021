import { foldKey } from "@/lib/formats/file-names";
import { labelOf } from "@/lib/protocols/field";
import type { Json, JsonObject } from "@/lib/protocols/protocol";
import type { StudyData, StudyFile, StudyItem, StudyRecord } from "@/lib/protocols/study";
import { asList, asText } from "@/lib/protocols/value";
import { inquiryFiles } from "../inquiries/files";
import { recordsByNarrative } from "../scoring/comparison";
import { DIMENSIONS, groupsKey, levelKey, RATINGS, VALENCES } from "../vocabulary";
import { agreementOptions, groupOptions, levelOptions, type Wording, wordsFor } from "../wording";
import { folderOfModel, keptModels, keptPredictions } from "./kept";
import * as layout from "./layout";
import { subjectOf } from "./predictions";
import { withRemainder } from "./remainder";
import { WORDING_FILE, writeWording } from "./wording-file";

function objectOf(entries: readonly (readonly [string, Json | undefined])[]): JsonObject {
  return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined));
}

function answersOf({ values }: StudyRecord, wording: Wording | undefined): JsonObject {
  const ratings = RATINGS.map(({ key }) => {
    const id = asText(values[key]);
    return [wordsFor(key, wording), id && labelOf(agreementOptions(wording), id)] as const;
  });
  const levels = VALENCES.map((valence) => {
    const id = asText(values[levelKey(valence)]);
    return [levelKey(valence), id && `${id} - ${labelOf(levelOptions(valence, wording), id)}`] as const;
  });
  const groups = VALENCES.map((valence): [string, Json] => [
    `${valence}_emotion_labels`,
    asList(values[groupsKey(valence)]).map((id) => labelOf(groupOptions(valence, wording), id)),
  ]);
  const [section, part] = layout.REASONING;
  return {
    [section]: { [part]: objectOf(DIMENSIONS.map((key) => [key, asText(values[key])])) },
    [layout.RATINGS_KEY]: objectOf(ratings),
    [layout.EMOTIONS_KEY]: objectOf([...levels, ...groups]),
  };
}

function marksOf({ modelLabelled, flags, profile = {} }: StudyRecord): JsonObject {
  // A key stands beside the answers only if an import would know it for a personal one again.
  const others = Object.entries(profile).filter(([key]) => !layout.isPersonal(key));
  return objectOf([
    [layout.MODEL_LABELLED_KEY, modelLabelled || undefined],
    [layout.FLAGS_KEY, flags.length > 0 ? [...flags] : undefined],
    ...Object.entries(profile).filter(([key]) => layout.isPersonal(key)),
    [layout.PROFILE_KEY, others.length > 0 ? objectOf(others) : undefined],
  ]);
}

function writeRecord(record: StudyRecord, wording: Wording | undefined): JsonObject {
  const { item, rater, extras } = record;
  // An id that came as a number is among the extras.
  const id = extras[layout.RATER_KEY] ?? (rater === layout.unnamedAuthor(item) ? undefined : rater);
  const written = {
    ...objectOf([[layout.RATER_KEY, id]]),
    ...answersOf(record, wording),
    ...marksOf(record),
  };
  return withRemainder(written, extras);
}

function storyOf({ text, metadata }: StudyItem): JsonObject {
  const [section, part] = layout.STORY;
  return {
    [section]: { [part]: text },
    ...(Object.keys(metadata).length > 0 && { [layout.METADATA_KEY]: metadata }),
  };
}

function jsonFile(folder: string, key: string, content: Json): StudyFile {
  return { path: `${folder}/${key}.json`, text: `${JSON.stringify(content, null, 2)}\n` };
}

/** A prediction retells its narrative, so it is left out once that is gone. */
function predictionFiles({ materials, items }: StudyData): StudyFile[] {
  const narratives = new Set(items.map(({ key }) => foldKey(key)));
  return keptModels(materials).flatMap((model) =>
    [...keptPredictions(materials, model)].flatMap(([path, text]) => {
      const narrative = subjectOf(path)?.narrative;
      return narrative === undefined || narratives.has(narrative)
        ? [{ path: folderOfModel(model) + path, text }]
        : [];
    }),
  );
}

export function writeAppraisalFiles(data: StudyData): StudyFile[] {
  const { wording } = data.settings;
  const byNarrative = recordsByNarrative(data.records);
  const records = data.items.flatMap((item) => {
    const { author, observers = [] } = byNarrative.get(item.key) ?? {};
    const own = withRemainder(storyOf(item), author ? writeRecord(author, wording) : {});
    const observed = observers.map((record) => writeRecord(record, wording));
    return [
      jsonFile(layout.AUTHORS_FOLDER, item.key, own),
      ...(observed.length > 0 ? [jsonFile(layout.OBSERVERS_FOLDER, item.key, observed)] : []),
    ];
  });
  const wordingFile = { path: WORDING_FILE, text: writeWording(wording, data.materials[WORDING_FILE]) };
  // Where an export was imported again, the inquiry's own file takes the place of its copy.
  const models = new Map([...predictionFiles(data), ...inquiryFiles(data)].map((file) => [file.path, file]));
  return [wordingFile, ...records, ...models.values()];
}

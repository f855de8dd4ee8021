import { causeOf, type Collection } from "@/lib/formats/collection/collection";
import { compareNames, fileNameOf, foldKey, isClutter, kindOfFile } from "@/lib/formats/file-names";
import { type JsonLines, readJsonLines } from "@/lib/formats/json-lines";
import { sizeProblem, TABLE_LIMITS } from "@/lib/formats/limits";
import { type Problem, quoted } from "@/lib/formats/problem";
import { decodeText } from "@/lib/formats/text";
import type { IncomingRecord, Materials, Study, StudyFindings } from "../study";
import { judgeMaterials } from "./judge-files";
import { SYSTEM_PROMPT_FILES } from "./judge-prompts";
import { mergePrompts } from "./merge-prompts";
import { type Catalogue, heldCatalogue, PROMPTS_FILE } from "./prompts";
import { readPrompts } from "./read-prompts";
import { type RatingLine, readRatings } from "./read-ratings";
import { isRecord } from "./shape-fault";
import { placeVideos, spellingOfGenerators, videoKey } from "./videos";

export const TAKES =
  `${PROMPTS_FILE}, and one folder of <prompt_id>.mp4 videos for each generator, together or one after another. ` +
  "Optionally ratings as JSON Lines, and the judge's system prompts as stage1.txt and stage2.txt.";

const SYSTEM_PROMPT = /stage[ _-]?([12])(?!\d).*\.(txt|md)$/i;

type Held = Parameters<Study["readFiles"]>[1];
type JsonFile = JsonLines & { file: string };
type FoundRating = RatingLine & { file: string; item: string };

function inFile(file: string, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, file }));
}

async function bytesOf(
  files: Collection,
  file: string,
  problems: Problem[],
): Promise<Uint8Array | undefined> {
  const tooLarge = sizeProblem(files.sizes.get(file) ?? 0, TABLE_LIMITS);
  try {
    if (!tooLarge) return await files.read(file);
    problems.push({ ...tooLarge, file });
  } catch (error) {
    problems.push({ severity: "error", file, message: causeOf(error) });
  }
  return undefined;
}

/** By its content, or else by its name. Generators leave JSON of their own beside their videos. */
function kindOfJson({ file, lines }: JsonFile): "prompts" | "ratings" | undefined {
  const has = (key: string): boolean => lines.some(({ value }) => isRecord(value) && key in value);
  if (has("emotion_match")) return "ratings";
  if (has("prompts") || has("channel_roles") || /^prompts/i.test(fileNameOf(file))) return "prompts";
  return /(^|\/)(ratings?[^/]*|judges\/[^/]+)$/i.test(file) ? "ratings" : undefined;
}

async function readCatalogue(
  files: readonly JsonFile[],
  held: Held,
  problems: Problem[],
): Promise<{ catalogue: Catalogue; materials: Materials }> {
  let catalogue = heldCatalogue(held.materials);
  let materials: Materials = {};
  for (const json of files) {
    const { header, prompts, problems: found } = await readPrompts(json);
    catalogue = mergePrompts(catalogue, prompts, held.itemKeys, found);
    problems.push(...inFile(json.file, found));
    const text = `${JSON.stringify({ ...header, prompts: [...catalogue.values()] }, null, 2)}\n`;
    if (prompts.length > 0) materials = { [PROMPTS_FILE]: text };
  }
  return { catalogue, materials };
}

async function readSystemPrompts(
  files: Collection,
  paths: readonly string[],
  problems: Problem[],
): Promise<Materials> {
  const materials: Record<string, string> = {};
  for (const file of paths) {
    const name = SYSTEM_PROMPT_FILES[Number(SYSTEM_PROMPT.exec(fileNameOf(file))?.[1]) - 1];
    const bytes = name && (await bytesOf(files, file, problems));
    if (!name || !bytes) continue;
    const { text, problems: found } = decodeText(bytes);
    const refuse = (message: string): number => found.push({ severity: "error", message });
    if (name in materials) refuse("Another file holds this stage's system prompt, and is kept.");
    else if (text?.trim()) materials[name] = text;
    else if (text !== undefined) refuse("This system prompt is empty.");
    problems.push(...inFile(file, found));
  }
  return materials;
}

function asRecord({
  item,
  rater,
  values,
  evidence,
  extras,
  modelLabelled,
  file,
}: FoundRating): IncomingRecord {
  return { item, rater, values, evidence, extras, modelLabelled, file };
}

export async function readFiles(files: Collection, held: Held): Promise<StudyFindings> {
  const problems: Problem[] = [];
  const paths = [...files.sizes.keys()].filter((path) => !isClutter(path)).sort(compareNames);
  const jsonFiles: JsonFile[] = [];
  for (const file of paths.filter((path) => kindOfFile(path) === "chains")) {
    const bytes = await bytesOf(files, file, problems);
    if (bytes) jsonFiles.push({ ...readJsonLines(bytes), file });
  }
  const ofKind = (kind: string): JsonFile[] => jsonFiles.filter((json) => kindOfJson(json) === kind);

  const { catalogue, materials: prompts } = await readCatalogue(ofKind("prompts"), held, problems);
  const spell = spellingOfGenerators(held.itemKeys);
  const videoPaths = paths.filter((path) => kindOfFile(path) === "video");
  const videos = placeVideos(videoPaths, { catalogue, chosenFolder: files.name ?? "", spell }, problems);
  const keys = new Map([...videos.map(({ key }) => key), ...held.itemKeys].map((key) => [foldKey(key), key]));

  const ratings = ofKind("ratings").flatMap(({ file, ...json }) => {
    const { lines, problems: found } = readRatings(json, catalogue);
    problems.push(...inFile(file, found));
    return lines.flatMap((rating): FoundRating[] => {
      const { generator, prompt, line } = rating;
      const item = keys.get(foldKey(videoKey(generator, prompt)));
      if (item) return [{ ...rating, file, item }];
      const message = `${quoted(generator)} has no video for ${quoted(prompt.prompt_id)} in this project.`;
      problems.push({ severity: "error", file, line, message });
      return [];
    });
  });
  const judged = ratings
    .filter(({ isJudge }) => isJudge)
    .map(({ rater, item, values, evidence, extras }) => ({
      judge: rater,
      rating: { item, values, evidence, extras },
    }));
  const materials = {
    ...prompts,
    ...(await readSystemPrompts(files, paths, problems)),
    ...judgeMaterials(judged, held.materials),
  };

  if (videos.length + ratings.length + Object.keys(materials).length + problems.length === 0) {
    problems.push({
      severity: "error",
      message: `Nothing here can be imported. This project takes ${TAKES}`,
    });
  }
  return { materials, videos, records: ratings.filter(({ isJudge }) => !isJudge).map(asRecord), problems };
}

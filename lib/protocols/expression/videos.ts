import { clipKeyOf, foldKey } from "@/lib/formats/file-names";
import { type Problem, quoted } from "@/lib/formats/problem";
import { groupBy } from "@/lib/stats/groups";
import type { StudyData, StudyFindings, StudyItem } from "../study";
import { type Catalogue, factsOf, heldCatalogue, type Prompt, PROMPTS_FILE } from "./prompts";
import { EMOTION_DEFINITIONS, INTENSITIES } from "./vocabulary";

const SEPARATOR = "__";
const MAX_KEY_BYTES = 200;

/** Folders that sort one generator's videos, and so are not its name. */
const SORTING_FOLDERS = new Set([
  "",
  ".",
  "..",
  "video",
  "videos",
  ...INTENSITIES,
  ...EMOTION_DEFINITIONS.keys(),
]);

export interface Video {
  item: StudyItem;
  generator: string;
  prompt: Prompt;
}

export function videoKey(generator: string, { prompt_id }: Prompt): string {
  return `${generator}${SEPARATOR}${prompt_id}`;
}

export function hasVideos(prompt: Prompt, itemKeys: ReadonlySet<string>): boolean {
  return [...itemKeys].some((key) => key.endsWith(videoKey("", prompt)));
}

/** A project's videos, each with its prompt. */
export function videosOf({ items, materials }: StudyData): Video[] {
  const catalogue = heldCatalogue(materials);
  return items.flatMap((item) => {
    const { generator, prompt_id: id } = item.metadata;
    const prompt = typeof id === "string" ? catalogue.get(foldKey(id)) : undefined;
    return prompt && typeof generator === "string" ? [{ item, generator, prompt }] : [];
  });
}

/** Returns a function that spells a generator as it was first spelled, so that `Sora` and `sora` are one. */
export function spellingOfGenerators(itemKeys: ReadonlySet<string> = new Set()): (name: string) => string {
  const spellings = new Map<string, string>();
  return (name) => {
    const prefix = foldKey(`${name}${SEPARATOR}`);
    const spelling =
      spellings.get(prefix) ??
      [...itemKeys].find((key) => foldKey(key).startsWith(prefix))?.slice(0, name.length);
    spellings.set(prefix, spelling ?? name);
    return spelling ?? name;
  };
}

function generatorOf(path: string, chosenFolder: string): string | undefined {
  const folders = [chosenFolder, ...path.split(/[/\\]/).slice(0, -1)];
  return folders
    .map((folder) => folder.normalize("NFC").trim())
    .findLast((folder) => !SORTING_FOLDERS.has(folder.toLowerCase()));
}

interface Setting {
  catalogue: Catalogue;
  /** The name of the folder that the paths are relative to. */
  chosenFolder: string;
  spell: (generator: string) => string;
}

type FoundVideo = NonNullable<StudyFindings["videos"]>[number];

function placeVideo(file: string, { catalogue, chosenFolder, spell }: Setting): FoundVideo | string {
  const prompt = catalogue.get(foldKey(clipKeyOf(file)));
  if (!prompt) return "No prompt has this video's name as its id. A video is named <prompt_id>.mp4.";
  const folder = generatorOf(file, chosenFolder);
  if (!folder) return "This video's generator is not known. Put it in a folder with the generator's name.";
  const generator = spell(folder);
  const key = videoKey(generator, prompt);
  if (new TextEncoder().encode(key).length > MAX_KEY_BYTES) {
    return `With its folder's name, this video's id is over ${MAX_KEY_BYTES} bytes. Shorten the folder's name.`;
  }
  return { key, file, metadata: { generator, ...factsOf(prompt) } };
}

/** Each video's generator is its folder, and its prompt is its name. */
export function placeVideos(paths: readonly string[], setting: Setting, problems: Problem[]): FoundVideo[] {
  if (paths.length > 0 && setting.catalogue.size === 0) {
    const message = `No video was imported, since there are no prompts yet. Import ${PROMPTS_FILE} with them, or first.`;
    problems.push({ severity: "error", message });
    return [];
  }
  const placed = paths.flatMap((file) => {
    const video = placeVideo(file, setting);
    if (typeof video !== "string") return [video];
    problems.push({ severity: "error", file, message: video });
    return [];
  });
  return Array.from(groupBy(placed, ({ key }) => foldKey(key)).values(), ([first, ...repeats]) => {
    const message = `${quoted(first.file)} is this generator's video for the same prompt, and is kept.`;
    for (const { file } of repeats) problems.push({ severity: "error", file, message });
    return first;
  });
}

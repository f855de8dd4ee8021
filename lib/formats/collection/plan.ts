import { counted } from "../count";
import {
  clipKeyOf,
  compareNames,
  fileNameOf,
  foldKey,
  folderOf,
  isClutter,
  isManifest,
  isTable,
  kindOfFile,
  readingsOfSubtitleName,
  someNamesOf,
  subtitleRankOf,
} from "../file-names";
import { type ImportLimits, limitsOf, whyTooLarge } from "../limits";
import { type Manifest, readManifest } from "../manifest";
import { pairFiles, type Pairing, subtitlesByVideo } from "../pairing";
import { type Problem, quoted } from "../problem";
import { unlessUnicode } from "../text";
import { causeOf, type Collection } from "./collection";
import { type Listing, listingOf, mergeListings, type PlannedClip } from "./listed-clips";
import { HEAD_BYTES, holdsChains } from "./table-kind";

/** What an import will do. The browser and the command make it in the same way. */
export interface Plan extends Pairing {
  clips: PlannedClip[];
  chainFiles: string[];
  manifests: { path: string; clipCount: number }[];
  /** Tables that are neither subtitles nor chains, and that someone may say are manifests. */
  otherTables: string[];
}

export interface PlanOptions {
  limits: ImportLimits;
  /** Whether a table is to be used as a manifest, where its name is not to decide. */
  asManifest?: ReadonlyMap<string, boolean>;
  /** Of the manifests that are not Unicode. */
  encoding?: string;
}

/** Many tools leave a file of this name that describes something else. */
const VAGUE_NAME = /^metadata\./i;

export const NO_PLAN: Plan = {
  clips: [],
  manifests: [],
  otherTables: [],
  chainFiles: [],
  looseSubtitles: [],
  problems: [],
};

async function manifestAt(
  files: Collection,
  path: string,
  { limits, encoding }: PlanOptions,
): Promise<Manifest> {
  const refuse = (message: string): Manifest => ({ rows: [], problems: [{ severity: "error", message }] });
  const excess = whyTooLarge("manifest", files.sizes.get(path) ?? 0, limits);
  if (excess) return refuse(excess);
  return files.read(path).then(
    (bytes) =>
      readManifest(bytes, { encoding: unlessUnicode(bytes, encoding), limits: limitsOf("manifest", limits) }),
    (error: unknown) => refuse(causeOf(error)),
  );
}

/** Where a manifest cuts clips, other videos may be whole films, and where it has a faulty row they may be that row's. */
function leavesOthersOut({ clips, problems }: Listing): boolean {
  return clips.some(({ cut }) => cut) || problems.some(({ severity }) => severity === "error");
}

/** What becomes of the videos that lie below a manifest and are listed by none. Each is named once. */
function unlistedVideos(
  listings: readonly Listing[],
  videos: readonly string[],
): { leftOut: string[]; problems: Problem[] } {
  const strict = listings.filter(leavesOthersOut);
  const unnamed = new Set(videos);
  const leftOut: string[] = [];
  const problems: Problem[] = [];
  for (const listing of new Set([...strict, ...listings])) {
    const below = [...unnamed].filter((video) => video.startsWith(folderOf(listing.path)));
    if (below.length === 0) continue;
    const isStrict = strict.includes(listing);
    for (const video of below) {
      unnamed.delete(video);
      if (isStrict) leftOut.push(video);
    }
    const outcome = isStrict ? "Left out" : "Imported without metadata";
    const message = `${outcome}: ${counted(below.length, "video")} for which it has no usable row (${someNamesOf(below)}).`;
    problems.push({ severity: "warning", file: listing.path, message });
  }
  return { leftOut, problems };
}

/** The files that no manifest speaks for, paired by name. */
function pairTheRest(
  paths: readonly string[],
  listed: readonly PlannedClip[],
  leftOut: readonly string[],
): Pairing {
  const spokenFor = [...listed.map(({ video }) => video), ...leftOut];
  const used = new Set([
    ...spokenFor,
    ...listed.flatMap(({ subtitles }) => subtitles.map(({ path }) => path)),
  ]);
  const keysOf = (videos: readonly string[]): Set<string> =>
    new Set(videos.map((video) => foldKey(clipKeyOf(video))));
  const [listedVideos, absentVideos] = [keysOf(listed.map(({ video }) => video)), keysOf(leftOut)];
  const isNamedFor = (videos: Set<string>, path: string): boolean =>
    subtitleRankOf(path) > 0 && readingsOfSubtitleName(path).some(({ key }) => videos.has(foldKey(key)));

  const unused = paths.filter((path) => !used.has(path) && !isNamedFor(absentVideos, path));
  // These are timed to a whole video, so they must not reach a clip that was cut from it under the same name.
  const spare = new Set(unused.filter((path) => isNamedFor(listedVideos, path)));
  const pairing = pairFiles(unused.filter((path) => !spare.has(path)));
  if (spare.size > 0) {
    const message = `Passed over ${counted(spare.size, "subtitle file")} whose clips have others: ${someNamesOf([...spare])}`;
    pairing.problems.push({ severity: "warning", message });
  }

  const ids = new Set(listed.map(({ key }) => foldKey(key)));
  for (const { key, video } of pairing.clips.filter((clip) => ids.has(foldKey(clip.key)))) {
    const message = `Left out: a manifest gives the id ${quoted(key)} to another video.`;
    pairing.problems.push({ severity: "error", file: video, message });
  }
  return { ...pairing, clips: pairing.clips.filter(({ key }) => !ids.has(foldKey(key))) };
}

/** Just the clips that one manifest lists. */
export function planManifest(path: string, manifest: Manifest, paths: readonly string[]): Plan {
  const listing = listingOf(path, manifest, paths);
  const { clips } = mergeListings([listing]);
  return { ...NO_PLAN, clips, manifests: [{ path, clipCount: clips.length }], problems: listing.problems };
}

/** All the clips of a collection: those that its manifests list, and those that pair by name. */
export async function planImport(files: Collection, options: PlanOptions): Promise<Plan> {
  const paths = [...files.sizes.keys()].filter((path) => !isClutter(path)).sort(compareNames);
  const paired = new Set([...subtitlesByVideo(paths).values()].flat().map(({ path }) => path));
  const tables = new Set(paths.filter((path) => isTable(path) && !paired.has(path)));
  const listings: Listing[] = [];
  const chainFiles: string[] = [];
  const others: string[] = [];
  const problems: Problem[] = [];

  for (const path of tables) {
    const choice = options.asManifest?.get(path);
    if (await files.read(path, HEAD_BYTES).then(holdsChains, () => false)) chainFiles.push(path);
    else if (choice ?? isManifest(path)) {
      const listing = listingOf(path, await manifestAt(files, path, options), paths);
      const isMistaken = !choice && listing.clips.length === 0 && VAGUE_NAME.test(fileNameOf(path));
      if (!isMistaken) listings.push(listing);
      else {
        const message = `Passed over, since it lists none of these videos. ${listing.problems[0]?.message ?? ""}`;
        problems.push({ severity: "warning", file: path, message });
      }
    } else others.push(path);
  }

  const listed = mergeListings(listings);
  const used = new Set(
    listed.clips.flatMap(({ video, subtitles }) => [video, ...subtitles.map(({ path }) => path)]),
  );
  const unlisted = paths.filter((path) => kindOfFile(path) === "video" && !used.has(path));
  const verdict = unlistedVideos(listings, unlisted);
  const rest = pairTheRest(
    paths.filter((path) => !tables.has(path)),
    listed.clips,
    verdict.leftOut,
  );
  return {
    clips: [...listed.clips, ...rest.clips],
    manifests: listings.map(({ path, clips }) => ({ path, clipCount: clips.length })),
    otherTables: others.filter((path) => !used.has(path)),
    chainFiles,
    looseSubtitles: rest.looseSubtitles,
    problems: [...problems, ...[...listings, listed, verdict, rest].flatMap((part) => part.problems)],
  };
}

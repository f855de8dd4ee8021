import { compareNames, kindOfFile } from "@/lib/formats/file-names";

interface NamedTrack {
  language: string;
  fileName: string;
}

function rank(language: string, answerLanguage: string): number {
  const [own, wanted] = [language.toLowerCase(), answerLanguage.toLowerCase()];
  if (own === wanted) return 0;
  if (own.split("-")[0] !== wanted.split("-")[0]) return own === "" ? 3 : 4;
  // Forced subtitles hold only the lines that are spoken in another language.
  return own.endsWith("-x-forced") ? 2 : 1;
}

function isEmbedded({ fileName }: NamedTrack): boolean {
  return kindOfFile(fileName) === "video";
}

/**
 * The track in the answer language, else the one with no language in its name, else the first by name. One from
 * inside the video is chosen only where no file gave any.
 */
export function chooseMainTrack<T extends NamedTrack>(
  tracks: readonly T[],
  answerLanguage: string,
): T | undefined {
  return tracks.toSorted(
    (a, b) =>
      Number(isEmbedded(a)) - Number(isEmbedded(b)) ||
      rank(a.language, answerLanguage) - rank(b.language, answerLanguage) ||
      compareNames(a.fileName, b.fileName) ||
      compareNames(a.language, b.language),
  )[0];
}

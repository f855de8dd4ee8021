const englishNames = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
const LETTERS = "abcdefghijklmnopqrstuvwxyz".split("");

let codesByName: Map<string | undefined, string> | undefined;

function codeOfName(name: string): string | undefined {
  codesByName ??= new Map(
    LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).map((code) => [
      englishNames.of(code)?.toLowerCase(),
      code,
    ]),
  );
  return codesByName.get(name.toLowerCase());
}

/** The BCP 47 tag for `en`, `EN_us`, `eng` or `English`; undefined where the text names no language. */
export function languageTagOf(text: string): string | undefined {
  try {
    const [tag = ""] = Intl.getCanonicalLocales(codeOfName(text) ?? text.replaceAll("_", "-"));
    const [language = ""] = tag.split("-");
    return tag.startsWith("und-x-") || englishNames.of(language) ? tag : undefined;
  } catch {
    return undefined;
  }
}

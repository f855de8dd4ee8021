import { foldKey } from "@/lib/formats/file-names";

const NOT_PORTABLE = /[\p{Cc}/\\:*?"<>|#%]|^[. ]|[. ]$/gu;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/** A file name that Windows, macOS, Linux and a web address all take, and none of them hides. */
export function portableName(text: string): string {
  return text.replace(NOT_PORTABLE, "_").replace(WINDOWS_DEVICE, "$1_");
}

/** Gives out portable names that differ by more than letter case. */
export function uniqueNames(): (text: string) => string {
  const taken = new Set<string>();
  return (text) => {
    let name = portableName(text);
    for (let n = 2; taken.has(foldKey(name)); n++) name = `${portableName(text)}-${n}`;
    taken.add(foldKey(name));
    return name;
  };
}

import { InvalidArgumentError, Option } from "commander";
import { isEncoding } from "@/lib/formats/text";

export interface ReadingOptions {
  encoding?: string;
  tier?: string[];
}

export function encodingOption(description: string): Option {
  return new Option("--encoding <name>", description).argParser((name) => {
    if (isEncoding(name)) return name;
    throw new InvalidArgumentError("Give an encoding, such as utf-8, windows-1250, gb18030 or shift_jis.");
  });
}

export function tierOption(): Option {
  return new Option("--tier <name>", "the tier of an ELAN file; repeat it for several").argParser(
    (name, earlier: string[] | undefined) => [...(earlier ?? []), name],
  );
}

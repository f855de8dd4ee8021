import { InvalidArgumentError } from "commander";

/** An unset shell variable must not stand for the current folder. */
export function parseFolder(text: string): string {
  if (!text) throw new InvalidArgumentError("It is empty.");
  return text;
}

import type { Command, Option } from "commander";

/** How `undertone score` scores the files of one protocol. */
export interface Scorer {
  /** What `--answers` names, for the help. */
  answers: string;
  /** The flags that it must be given, beside `--answers`. No two scorers share a flag. */
  required: readonly Option[];
  optional?: readonly Option[];
  /** `command.opts()` has its flags, with `answers` and `json`. */
  score(command: Command): Promise<void>;
}

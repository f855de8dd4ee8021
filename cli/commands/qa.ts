import type { Command } from "commander";
import { exportedPair } from "@/lib/protocols/pair";
import {
  type ChainOptions,
  checkChainFile,
  type CheckedChain,
  languageOption,
  variantOption,
} from "../chain-file";
import { reportProblems, writeData } from "../output";

function jsonLines(chain: CheckedChain): string {
  const { id, clip } = chain.record;
  const source = { chainId: id, clip, video: `videos/${clip}.mp4`, subtitles: `subtitles/${clip}.vtt` };
  return chain
    .pairs()
    .map((pair) => `${JSON.stringify(exportedPair(pair, source))}\n`)
    .join("");
}

export function register(program: Command): void {
  program
    .command("qa")
    .description("print the QA pairs that a file of chains yields, as JSONL, not yet validated")
    .argument("<chains.jsonl>", "one chain a line")
    .option("--json", "changes nothing: the output is always JSONL")
    .addOption(languageOption())
    .addOption(variantOption())
    .action(async (file: string, options: ChainOptions) => {
      const { chains, unread } = await checkChainFile(file, options);
      reportProblems(unread);
      for (const { record, errors, warnings } of chains) {
        const outcome = `Chain ${record.id} yields no pairs.`;
        reportProblems(errors.map((error) => ({ ...error, message: `${error.message} ${outcome}` })));
        reportProblems(warnings);
      }
      for (const chain of chains) {
        if (!(await writeData(jsonLines(chain)))) return;
      }
    });
}

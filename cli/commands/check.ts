import type { Command } from "commander";
import { counted } from "@/lib/formats/count";
import { describeProblem } from "@/lib/formats/problem";
import {
  type ChainOptions,
  type ChainProblem,
  checkChainFile,
  type CheckedChain,
  languageOption,
  variantOption,
} from "../chain-file";
import { EXIT, printResult, reportProblems, writeData } from "../output";

function jsonLine(chain: CheckedChain): string {
  const brief = ({ code, field, message }: ChainProblem): object => ({ code, field: field ?? null, message });
  return JSON.stringify({
    chain_id: chain.record.id,
    errors: chain.errors.map(brief),
    warnings: chain.warnings.map(brief),
    tasks: [...new Set(chain.pairs().map(({ task }) => task))],
  });
}

function printReport(chains: readonly CheckedChain[]): void {
  let pairCount = 0;
  for (const chain of chains) {
    const pairs = chain.pairs();
    pairCount += pairs.length;
    const tasks = [...new Set(pairs.map(({ task }) => task))].join(", ");
    const outcome = tasks ? `${counted(pairs.length, "pair")} (${tasks})` : "no pairs";
    printResult(`${chain.record.id}: ${outcome}`);
    for (const problem of [...chain.errors, ...chain.warnings]) {
      printResult(`  ${problem.severity}: ${describeProblem(problem)} [${problem.code}]`);
    }
  }
  const faulty = chains.filter(({ errors }) => errors.length > 0).length;
  printResult(
    `${counted(chains.length, "chain")} read, ${faulty} with errors, ${counted(pairCount, "pair")}.`,
  );
}

export function register(program: Command): void {
  program
    .command("check")
    .description("check a file of chains against the rules, and say which tasks each supports")
    .argument("<chains.jsonl>", "one chain a line")
    .option("--json", "print one JSON line a chain")
    .addOption(languageOption())
    .addOption(variantOption())
    .action(async (file: string, options: ChainOptions & { json?: boolean }) => {
      const { chains, unread } = await checkChainFile(file, options);
      if (chains.some(({ errors }) => errors.length > 0)) process.exitCode = EXIT.problem;
      reportProblems(unread);
      if (!options.json) {
        printReport(chains);
        return;
      }
      for (const chain of chains) {
        if (!(await writeData(`${jsonLine(chain)}\n`))) return;
      }
    });
}

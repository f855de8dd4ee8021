import type { Command } from "commander";
import { dataFolderOf, type DataOptions, dataOption } from "../data-folder";
import { type Check, runChecks } from "../doctor-checks";
import { EXIT, printResult, writeData } from "../output";

function print({ status, name, detail, fix }: Check): void {
  printResult(`${status.padEnd(9)}${name.padEnd(13)}${detail}`);
  if (fix) printResult(`${"".padEnd(22)}Fix: ${fix}`);
}

async function doctor(options: DataOptions & { json?: boolean }): Promise<void> {
  const checks = await runChecks(dataFolderOf(options));
  const ok = checks.every(({ status }) => status !== "error");
  if (options.json) await writeData(`${JSON.stringify({ ok, checks })}\n`);
  else checks.forEach(print);
  if (!ok) process.exitCode = EXIT.problem;
}

export function register(program: Command): void {
  program
    .command("doctor")
    .description("check this machine and the data folder, and say how to fix what is wrong")
    .addOption(dataOption())
    .option("--json", "print {ok, checks: [{name, status, detail, fix}]}")
    .action(doctor);
}

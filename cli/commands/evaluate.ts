import type { Command } from "commander";

export function register(program: Command): void {
  program.command("evaluate", { hidden: true });
}

import type { Shortcut } from "../ui/shortcuts";
import { merge } from "./part-tabs";
import { CAUSES, type RowCommands } from "./row-notes";
import type { Cell } from "./rows";
import type { Bench } from "./use-bench";

export interface Commands extends RowCommands {
  sendBack: () => void;
  toggleNames: () => void;
  nextClip: () => void;
}

const DIGITS = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

export function pointKeys(bench: Bench, commands: Commands): Shortcut[] {
  const { row, rulings, isOpen } = bench;

  function take(cell: Cell | undefined): void {
    if (row && cell) bench.take(row, cell.value);
  }

  function nextCause(): void {
    if (!row?.isDisputed || !isOpen) return;
    const index = CAUSES.findIndex(([cause]) => cause === rulings.causes[row.point]);
    rulings.noteCause(row.point, CAUSES[index + 1]?.[0]);
  }

  return [
    {
      keys: DIGITS,
      shown: "1–9",
      does: "Take that answer",
      hint: "take that answer",
      run: (key) => take(row?.cells[Number(key) - 1]),
    },
    { keys: ["d"], shown: "D", does: "Take the draft", run: () => take(row?.draft) },
    { keys: ["e"], shown: "E", does: "Write your own", hint: "write your own", run: commands.write },
    {
      keys: ["x"],
      shown: "X",
      does: "No evidence, or leave it out",
      hint: "no evidence",
      run: commands.leaveOut,
    },
    {
      keys: ["backspace"],
      shown: "Backspace",
      does: "Take your choice back",
      run: () => isOpen && row?.isRuled && rulings.choose(row.point, undefined),
    },
    {
      keys: ["arrowup", "arrowdown", "k", "j"],
      shown: "↑ ↓",
      does: "Previous or next field (also K, J)",
      hint: "field",
      repeats: true,
      run: (key) => bench.move(key === "arrowup" || key === "k" ? -1 : 1),
    },
    { keys: ["w"], shown: "W", does: "Note why they differ", hint: "why", run: nextCause },
    { keys: ["c"], shown: "C", does: "Comment", hint: "comment", run: commands.comment },
    { keys: ["mod+z"], shown: "Ctrl Z", does: "Undo", run: bench.undo },
  ];
}

export function clipKeys(bench: Bench, commands: Commands): Shortcut[] {
  const parts = [bench.comparison.item, ...bench.tabs].map(({ id }) => id);
  return [
    { keys: ["enter"], shown: "Enter", does: "Verify and go on", hint: "verify", run: bench.verify },
    {
      keys: [",", "."],
      shown: ", and .",
      does: "Previous or next chain",
      run: (key) => bench.goTo(parts[parts.indexOf(bench.part.id) + (key === "," ? -1 : 1)] ?? bench.part.id),
    },
    { keys: ["a"], shown: "A", does: "Show or fold the fields that agree", run: bench.toggleAll },
    { keys: ["m"], shown: "M", does: "Merge two added chains", run: () => merge(bench) },
    { keys: ["h"], shown: "H", does: "Hide or show names", run: commands.toggleNames },
    { keys: ["b"], shown: "B", does: "Send work back", run: commands.sendBack },
    { keys: ["n"], shown: "N", does: "Leave it for later", run: commands.nextClip },
  ];
}

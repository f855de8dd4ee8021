import type { Shortcut } from "@/components/ui/shortcuts";
import { entryTo } from "../cursor";
import type { Commands } from "../use-commands";
import type { Desk } from "../use-desk";

export function clipKeys(desk: Desk, commands: Commands, showPeople: () => void): Shortcut[] {
  function switchEpisode(key: string): void {
    const next = desk.episodes[(desk.episode?.number ?? 0) - 1 + (key === "," ? -1 : 1)];
    if (next) desk.goTo(entryTo(next, desk.fields));
  }

  return [
    { keys: [",", "."], shown: ", and .", does: "Previous or next chain", run: switchEpisode },
    {
      keys: ["n"],
      shown: "N",
      does: "Add a missed chain",
      run: () => desk.answers.unsuitable ?? desk.addEpisode(),
    },
    { keys: ["shift+x"], shown: "Shift X", does: "Reject or restore the chain", run: commands.rejectEpisode },
    { keys: ["p"], shown: "P", does: "People: add, rename, merge", run: showPeople },
    { keys: ["g"], shown: "G", does: "The guidelines", run: () => commands.ask("guidelines") },
    { keys: ["mod+z"], shown: "Ctrl Z", does: "Undo", hint: "undo", run: desk.undo },
    { keys: ["mod+shift+z", "mod+y"], shown: "Ctrl Shift Z", does: "Redo", run: desk.redo },
    { keys: ["shift+u"], shown: "Shift U", does: "Mark the clip unsuitable", run: commands.markUnsuitable },
    { keys: ["shift+s"], shown: "Shift S", does: "Skip the clip", run: () => commands.ask("skip") },
    {
      keys: ["mod+enter"],
      shown: "Ctrl Enter",
      does: "Submit the clip",
      hint: "submit",
      run: commands.submit,
    },
  ];
}

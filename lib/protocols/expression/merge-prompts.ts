import { foldKey } from "@/lib/formats/file-names";
import { type Problem, quoted } from "@/lib/formats/problem";
import { type Catalogue, catalogueOf, factsOf, type Prompt } from "./prompts";
import { withSoundPairs } from "./read-prompts";
import { hasVideos } from "./videos";
import { CHANNELS } from "./vocabulary";

function substanceOf(prompt: Prompt): string {
  return JSON.stringify([factsOf(prompt), CHANNELS.map((channel) => prompt.channel_roles[channel])]);
}

/** The held prompts with these added. One that has videos stays as it is, since their ratings rest on it. */
export function mergePrompts(
  held: Catalogue,
  incoming: readonly Prompt[],
  itemKeys: ReadonlySet<string>,
  problems: Problem[],
): Catalogue {
  const allowed = incoming.filter((prompt) => {
    const earlier = held.get(foldKey(prompt.prompt_id));
    if (!earlier || substanceOf(earlier) === substanceOf(prompt) || !hasVideos(earlier, itemKeys))
      return true;
    const message = `${quoted(prompt.prompt_id)} differs from the prompt that this project has videos for, which is kept. Give the new one an id of its own.`;
    problems.push({ severity: "error", message });
    return false;
  });
  // A pair may be sound in the file, and still clash with what the project holds under its id.
  const together = catalogueOf([...held.values(), ...allowed]);
  const sound = new Set(withSoundPairs([...together.values()], problems));
  return catalogueOf([...held.values(), ...allowed.filter((prompt) => sound.has(prompt))]);
}

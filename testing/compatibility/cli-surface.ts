import { Command, type Option } from "commander";
import { COMMANDS } from "@/cli/command-list";

interface Input {
  isRequired: boolean;
  takesMany: boolean;
  choices?: readonly string[];
  default?: unknown;
}

interface Flag extends Input {
  value: "none" | "optional" | "required";
  variable?: string;
}

/** By the words that call a command, such as `release create`. */
export type CliSurface = Record<
  string,
  { arguments: (Input & { name: string })[]; flags: Record<string, Flag> }
>;

function flagsOf(option: Option): [string, Flag][] {
  const flag: Flag = {
    value: option.required ? "required" : option.optional ? "optional" : "none",
    isRequired: option.mandatory && option.defaultValue === undefined,
    takesMany: option.variadic,
    choices: option.argChoices,
    default: option.defaultValue,
    variable: option.envVar,
  };
  return [option.short, option.long].flatMap((name) => (name ? [[name, flag] as [string, Flag]] : []));
}

export function surfaceOf(command: Command, words = command.name()): CliSurface {
  const own = {
    arguments: command.registeredArguments.map((argument) => ({
      name: argument.name(),
      isRequired: argument.required,
      takesMany: argument.variadic,
      choices: argument.argChoices,
      default: argument.defaultValue,
    })),
    flags: Object.fromEntries(command.options.flatMap(flagsOf)),
  };
  const below = command.commands.flatMap((each) =>
    [each.name(), ...each.aliases()].map((name) => surfaceOf(each, `${words} ${name}`)),
  );
  return Object.assign({ [words]: own }, ...below);
}

export async function cliSurface(): Promise<CliSurface> {
  const program = new Command("undertone");
  for (const load of COMMANDS.values()) (await load()).register(program);
  return surfaceOf(program);
}

function* inputBreaks(place: string, old: Input | undefined, now: Input | undefined): Generator<string> {
  if (!now) return yield `${place} is gone`;
  if (now.isRequired && !old?.isRequired) yield `${place} is now required`;
  if (!old) return;
  if (old.takesMany && !now.takesMany) yield `${place} now takes one value only`;
  if (now.choices && !old.choices) yield `${place} now takes only ${now.choices.join(", ")}`;
  for (const choice of old.choices ?? []) {
    if (now.choices && !now.choices.includes(choice)) yield `${place} no longer takes ${choice}`;
  }
  if (old.default !== undefined && JSON.stringify(old.default) !== JSON.stringify(now.default)) {
    yield `${place} has another default`;
  }
}

/** What a script that was written for `old` could meet in `now`. Additions that it need not use are fine. */
export function* cliBreaks(old: CliSurface, now: CliSurface): Generator<string> {
  for (const [words, was] of Object.entries(old)) {
    const is = now[words];
    if (!is) {
      yield `${words} is gone`;
      continue;
    }
    for (let at = 0; at < Math.max(was.arguments.length, is.arguments.length); at++) {
      const { name } = was.arguments[at] ?? is.arguments[at];
      yield* inputBreaks(`${words} <${name}>`, was.arguments[at], is.arguments[at]);
    }
    for (const name of Object.keys({ ...was.flags, ...is.flags })) {
      const [before, after] = [was.flags[name], is.flags[name]];
      yield* inputBreaks(`${words} ${name}`, before, after);
      if (!before || !after) continue;
      const stillTakes =
        before.value === after.value || (before.value === "required" && after.value === "optional");
      if (!stillTakes) yield `${words} ${name} takes its value in another way`;
      if (before.variable && before.variable !== after.variable)
        yield `${words} ${name} no longer reads ${before.variable}`;
    }
  }
}

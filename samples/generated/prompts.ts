import type { Prompt } from "@/lib/protocols/expression/prompts";
import { sha256Of } from "@/lib/protocols/expression/read-prompts";
import { INTENSITIES } from "@/lib/protocols/expression/vocabulary";
import { type Take, TAKES } from "./takes";

const FACE_ROLES: Prompt["channel_roles"] = {
  C1: "explicit",
  C2: "implicit",
  V1: "implicit",
  V2: "implicit",
  V3: "implicit",
  V4: "implicit",
  A1: "output_only",
  X1: "not_applicable",
  X2: "not_applicable",
  T1: "implicit",
};

const TEMPLATES = [
  { template: "FACE", words: "faceWords", roles: FACE_ROLES },
  {
    template: "MOOD",
    words: "moodWords",
    roles: { ...FACE_ROLES, C2: "explicit", V1: "explicit", V2: "explicit", X1: "implicit" },
  },
] as const;

/** A weak and a strong prompt for each take and template. */
export function writePrompts(): Promise<{ take: Take; prompt: Prompt }[]> {
  const all = TAKES.flatMap((take) =>
    TEMPLATES.flatMap(({ template, words, roles }) =>
      INTENSITIES.map(async (intensity) => {
        const text = `${take.opening} ${take[words][intensity]}`;
        const prompt: Prompt = {
          prompt_id: `${take.emotion}_${template}_${intensity}`,
          prompt: text,
          target_emotion: take.emotion,
          template,
          target_intensity: intensity,
          pair_id: `${take.emotion}_${template}`,
          channel_roles: roles,
          prompt_sha256: await sha256Of(text),
        };
        return { take, prompt };
      }),
    ),
  );
  return Promise.all(all);
}

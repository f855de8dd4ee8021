import type { Diagnostics } from "@/lib/protocols/diagnostics";
import { fieldNamed } from "../file-layout";
import { answerOf, formOf } from "./answer-form";
import { focusOf } from "./focus";
import { support } from "./support";
import { surface } from "./surface";

export const blueprintDiagnostics: Diagnostics = {
  focusOf,
  support,
  surface,
  formOf,
  answerOf,
  ratingScale: [
    "Wrong, the opposite, or about another person or moment",
    "Only loosely related",
    "An important part is missing or wrong",
    "The core is right; a detail is missing or off",
    "All of it is right, in any wording",
  ],
  meaningOf: (field) => fieldNamed(field)?.help ?? "",
};

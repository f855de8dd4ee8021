import type { ProviderCall } from "./provider-server";

/** The one line of JSON in which a judge or a polisher is given its texts. */
export function questionIn<Asked>({ text }: ProviderCall): Asked {
  return JSON.parse(/^\{"(?:field|people)":.*$/m.exec(text)![0]);
}

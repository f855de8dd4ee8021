import { randomInt } from "node:crypto";

/** Without the letters and digits that are taken for each other. */
const ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

/** For a person to copy or read out: `K7QM-2XWD-9HTB`. */
export function newCode(): string {
  const group = (): string =>
    Array.from({ length: 4 }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");
  return [group(), group(), group()].join("-");
}

/** A code as it is stored, from however it was typed. */
export function readCode(text: string): string {
  return text
    .toUpperCase()
    .replace(/[^A-Z\d]/g, "")
    .replace(/(.{4})(?=.)/g, "$1-");
}

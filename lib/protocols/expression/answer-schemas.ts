import { z } from "zod";
import { NO, YES } from "./fields";
import { lowerCased, mustBe, oneOf } from "./shape-fault";
import { CARRIERS, PERCEIVED_INTENSITIES } from "./vocabulary";

/* Answers as files and models give them, read into the form's values. */

const BITS = new Map([
  ["true", YES],
  ["false", NO],
]);

function asBit(value: unknown): unknown {
  if (typeof value !== "number" && typeof value !== "boolean" && typeof value !== "string") return value;
  const text = String(value).trim().toLowerCase();
  return BITS.get(text) ?? text;
}

export const bitSchema = z.preprocess(asBit, z.enum([YES, NO], mustBe("0 or 1")));
export const carrierSchema = z.preprocess(lowerCased, z.enum(CARRIERS, oneOf(CARRIERS)));
export const intensitySchema = z.preprocess(
  lowerCased,
  z.enum(PERCEIVED_INTENSITIES, oneOf(PERCEIVED_INTENSITIES)),
);

const SECONDS = mustBe("a time in seconds, from 0");
const secondsSchema = z.preprocess(
  (value) => (typeof value === "string" && /^\d+(\.\d+)?$/.test(value.trim()) ? Number(value) : value),
  z.number(SECONDS).min(0, SECONDS),
);

export const rangesSchema = z.array(
  z
    .object(
      { start: secondsSchema, end: secondsSchema, text: z.string(mustBe("a text")).optional() },
      mustBe("an object with start and end"),
    )
    .refine(({ start, end }) => start <= end, "ends before it starts"),
  mustBe("a list of time ranges"),
);

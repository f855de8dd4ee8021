import { expect, test } from "vitest";
import { fieldsOf } from "../field";
import { DEFAULT_SETTINGS } from "../protocol";
import { appraisal } from "./protocol";

test("the form has five questions, 22 ratings, and two levels with their groups", () => {
  const form = appraisal.form(DEFAULT_SETTINGS);
  expect(form.map((stage) => [stage.key, fieldsOf([stage]).length])).toEqual([
    ["reasoning", 5],
    ["ratings", 22],
    ["emotions", 4],
  ]);
});

test("a project's wording changes what people read, and no key or id", () => {
  const wording = { "control.select": "Ich kann gehen.", "agreement.1": "Gar nicht" };
  const field = fieldsOf(appraisal.form({ ...DEFAULT_SETTINGS, wording })).find(
    ({ key }) => key === "control.select",
  );
  expect(field).toMatchObject({ label: "Control: select", help: "Ich kann gehen." });
  expect(field).toHaveProperty("options.0", { id: "1", label: "Gar nicht" });
  expect(field).toHaveProperty("options.4", { id: "5", label: "Fully agree" });
});

test("the emotion groups alone may stay empty", () => {
  const asked = appraisal.check({}, { settings: DEFAULT_SETTINGS }).map(({ field }) => field);
  expect(asked).toHaveLength(29);
  expect(asked).not.toContain("positive_labels");
});

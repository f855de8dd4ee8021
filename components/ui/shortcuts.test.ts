import { expect, test } from "vitest";
import { keyName } from "./shortcuts";

test.each([
  ["Shift and a letter", { key: "X", code: "KeyX", shiftKey: true }, "shift+x"],
  ["a letter with Caps Lock on", { key: "X", code: "KeyX" }, "x"],
  ["a letter on Dvorak", { key: "e", code: "KeyD" }, "e"],
  ["a Cyrillic letter", { key: "у", code: "KeyE" }, "e"],
  ["the digit row on AZERTY", { key: "&", code: "Digit1" }, "1"],
  ["a bracket typed with AltGr", { key: "[", code: "Digit8", ctrlKey: true, altKey: true }, "["],
  ["a question mark", { key: "?", code: "Slash", shiftKey: true }, "?"],
  ["redo on a Mac", { key: "z", code: "KeyZ", metaKey: true, shiftKey: true }, "mod+shift+z"],
  ["the browser's own Alt and arrow", { key: "ArrowLeft", code: "ArrowLeft", altKey: true }, "alt+arrowleft"],
])("%s has its name", (_, event, name) => {
  expect(keyName({ ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...event })).toBe(name);
});

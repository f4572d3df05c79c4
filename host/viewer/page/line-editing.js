// What a terminal's prompt does and a text field does not: pasted lines, and completion.

/**
 * Enters each pasted line that has an end. The rest stays in the field.
 * @param {HTMLInputElement} field @param {() => void} enter Enters what the field holds.
 */
export function watchPastes(field, enter) {
  field.addEventListener("paste", (event) => {
    const lines = (event.clipboardData?.getData("text") ?? "").split(/\r\n?|\n/);
    if (lines.length < 2) return;
    event.preventDefault();
    const after = field.value.slice(field.selectionEnd ?? 0);
    lines[0] = field.value.slice(0, field.selectionStart ?? 0) + lines[0];
    const rest = lines.pop() ?? "";
    for (const line of lines) {
      field.value = line;
      enter();
    }
    replaceStart(field, rest, after);
  });
}

/**
 * Has Tab complete the word before the caret. In an empty field it still moves the focus.
 * @param {HTMLInputElement} field
 * @param {(line: string) => Promise<{ before: string, words: string[] }>} complete
 * @param {(words: string[]) => void} list Shows the choices, when there are several.
 */
export function watchTab(field, complete, list) {
  field.addEventListener("keydown", async (event) => {
    const { value } = field;
    if (event.key !== "Tab" || event.shiftKey || !value) return;
    event.preventDefault();
    const caret = field.selectionEnd ?? value.length;
    const found = await complete(value.slice(0, caret)).catch(() => null);
    if (!found?.words.length || field.value !== value) return;
    const { before, words } = found;
    if (words.length > 1) list(words);
    const start = before + (words.length > 1 ? sharedStart(words) : `${words[0]} `);
    if (start.length >= caret) replaceStart(field, start, value.slice(caret));
  });
}

/** @param {HTMLInputElement} field @param {string} start @param {string} after What follows the caret. */
function replaceStart(field, start, after) {
  field.value = start + after;
  field.setSelectionRange(start.length, start.length);
}

/** @param {string[]} words */
function sharedStart([first, ...others]) {
  let start = "";
  for (const letter of first) {
    if (!others.every((word) => word.startsWith(start + letter))) break;
    start += letter;
  }
  return start;
}

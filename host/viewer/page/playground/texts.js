// Files that `bundle.js` puts in the bundle as text.

/** @type {{ declarations: string, editorSettings: string, starters: Record<string, string> }} */
// @ts-expect-error: the bundler defines it.
export const { declarations, editorSettings, starters } = TEXTS;

// An editor's preview can be behind its draft, so Share asks the editor for the lesson.

/** While an editor is open, `text` gives the draft as it is now, or throws the draft's error. */
export const draftToShare: { text?: () => Promise<string> } = {};

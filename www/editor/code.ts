// The text of a lesson, in CodeMirror.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.atom, color: "var(--suspect)", fontWeight: "600" },
  { tag: tags.number, color: "var(--alive)" },
  { tag: tags.comment, color: "var(--muted)" },
]);

export class Code {
  #view = new EditorView();

  constructor(private readonly on: { edit(): void; move(): void }) {}

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** The cursor's line, from 1. */
  get line(): number {
    const { doc, selection } = this.#view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** Starts afresh, so that undo cannot bring one draft's text into another. */
  open(doc: string, label: string, root: ShadowRoot): void {
    const extensions = [
      lintGutter(),
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      syntaxHighlighting(colours),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, selectionSet }) => {
        if (docChanged) this.on.edit();
        else if (selectionSet) this.on.move();
      }),
    ];
    this.#view.setRoot(root);
    this.#view.setState(EditorState.create({ doc, extensions }));
  }

  append(text: string): void {
    const from = this.#view.state.doc.length;
    this.#view.dispatch({ changes: { from, insert: text } });
  }

  /** Puts the cursor at the end of a line, or of the text. */
  goToLine(line = Number.POSITIVE_INFINITY): void {
    this.#view.dispatch({ selection: { anchor: this.#lineAt(line).to }, scrollIntoView: true });
    this.#view.focus();
  }

  /** Marks the line that is at fault, or none. */
  markError(line: number | undefined, message = ""): void {
    const marks = (line ? [this.#lineAt(line)] : []).map(({ from, to }) => ({
      ...{ from, to, message },
      severity: "error" as const,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  close(): void {
    this.#view.destroy();
  }

  #lineAt(line: number) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(line, doc.lines));
  }
}

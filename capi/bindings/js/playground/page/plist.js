// Colours for OpenStep property lists.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** @import { StringStream } from "@codemirror/language" */

const WORD = /^(?:[^\s=;,(){}"/]|\/(?![/*]))+/;
const STRING = /^"(?:[^"\\]|\\.)*"?/;

/**
 * @param {StringStream} line
 * @param {{isInComment: boolean}} state
 */
function token(line, state) {
  if (state.isInComment || line.match("/*")) {
    state.isInComment = !line.match(/^.*?\*\//);
    if (state.isInComment) line.skipToEnd();
    return "comment";
  }
  if (line.eatSpace()) return null;
  if (line.match(/^\/\/.*/)) return "comment";
  const isString = line.match(STRING);
  if (!isString && !line.match(WORD)) {
    line.next();
    return "punctuation";
  }
  if (line.match(/^\s*=/, false)) return "propertyName";
  return isString ? "string" : /^[-+]?\.?\d/.test(line.current()) ? "number" : null;
}

export const plist = [
  StreamLanguage.define({
    token,
    startState: () => ({ isInComment: false }),
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "#7d8aa0" },
      { tag: tags.propertyName, color: "#8fc3ff" },
      { tag: tags.string, color: "#a5d8a0" },
      { tag: tags.number, color: "#f2c879" },
      { tag: tags.punctuation, color: "#8d99ad" },
    ]),
  ),
];

// VS Code leaves the breakpoints of lines that are cut at the place of the cut. This takes them where those are pasted.
const vscode = require('vscode');
const {isGhostFile} = require('./ghosts');

/** @typedef {{dot: vscode.SourceBreakpoint, location: vscode.Location}} Placing */

/** @type {(dots: readonly vscode.Breakpoint[], uri: vscode.Uri) => vscode.SourceBreakpoint[]} */
const dotsIn = (dots, uri) => dots.filter((dot) => dot instanceof vscode.SourceBreakpoint)
  .filter(({location}) => location.uri.toString() === uri.toString());

/** @param {Placing[]} placings */
function place(placings) {
  vscode.debug.removeBreakpoints(placings.map(({dot}) => dot));
  vscode.debug.addBreakpoints(placings.map(({dot, location}) =>
    new vscode.SourceBreakpoint(location, dot.enabled, dot.condition, dot.hitCondition, dot.logMessage)));
}

/** @param {string} text */
const linesOf = (text) => text.split('\n').map((line) => line.trim());

/** @returns {vscode.Disposable[]} */
function followCutLines() {
  /** @type {WeakMap<vscode.TextDocument, string>} Each before its latest change. */
  const texts = new WeakMap();
  /** @type {{text: string, dots: {dot: vscode.SourceBreakpoint, offset: number}[]} | undefined} */
  let cut;
  /** @param {vscode.TextDocument} document */
  const remember = (document) => isGhostFile(document) && texts.set(document, document.getText());

  /** @type {(document: vscode.TextDocument, change: vscode.TextDocumentContentChangeEvent) => void} */
  const follow = (document, {range, rangeOffset, rangeLength, text}) => {
    if (!cut?.dots.some(({dot}) => vscode.debug.breakpoints.includes(dot))) cut = undefined;
    if (cut && linesOf(text).join('\n').trim() === linesOf(cut.text).join('\n').trim()) {
      const first = range.start.line + linesOf(text).findIndex(Boolean);
      place(cut.dots.map(({dot, offset}) =>
        ({dot, location: new vscode.Location(document.uri, new vscode.Position(first + offset, 0))})));
      cut = undefined;
      return;
    }
    const before = texts.get(document) ?? '';
    const removed = before.slice(rangeOffset, rangeOffset + rangeLength);
    const [oldLines, removedLines] = [linesOf(before), linesOf(removed)];
    const dots = dotsIn(vscode.debug.breakpoints, document.uri)
      .map((dot) => ({dot, line: dot.location.range.start.line}))
      .filter(({line}) => oldLines[line] && oldLines[line] === removedLines[line - range.start.line])
      .map(({dot, line}) => ({dot, offset: line - range.start.line - removedLines.findIndex(Boolean)}));
    if (dots.length && !text) cut = {text: removed, dots};
  };

  vscode.workspace.textDocuments.forEach(remember);
  return [
    vscode.workspace.onDidOpenTextDocument(remember),
    vscode.workspace.onDidChangeTextDocument(({document, contentChanges}) => {
      if (isGhostFile(document) && contentChanges.length === 1) follow(document, contentChanges[0]);
      remember(document);
    }),
  ];
}

module.exports = {followCutLines};

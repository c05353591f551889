// Gives ghostdbg the text that is not saved, since the lines of breakpoints and of the arrow are lines of that.
const vscode = require('vscode');
const {isGhostFile} = require('./ghosts');

/** @returns {vscode.Disposable[]} */
function sendDrafts() {
  /** @type {Set<vscode.TextDocument>} */
  const changed = new Set();
  /** @type {Set<vscode.DebugSession>} */
  const sessions = new Set();
  let latest = Promise.resolve();

  // One request at a time, so that they do not pile up while ghostdbg is busy.
  const sendChanged = async () => {
    for (const document of changed) {
      changed.delete(document);
      const text = document.isDirty ? document.getText() : undefined;
      for (const session of sessions)
        await session.customRequest('draft', {path: document.uri.fsPath, text}).then(undefined, () => undefined);
    }
  };

  return [
    vscode.debug.onDidStartDebugSession((session) => session.type === 'ghostdbg' && sessions.add(session)),
    vscode.debug.onDidTerminateDebugSession((session) => sessions.delete(session)),
    vscode.workspace.onDidChangeTextDocument(({document}) => {
      if (!isGhostFile(document)) return;
      changed.add(document);
      latest = latest.then(sendChanged);
    }),
  ];
}

module.exports = {sendDrafts};

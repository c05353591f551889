// Moves the arrow after a save, and leaves the cursor alone.
//
// VS Code keeps the old frame selected, with its arrow and variables, unless a stop takes the cursor to the new one.
// So the new frame is selected here, and the cursor is then put back.
const {clearTimeout, setTimeout} = require('node:timers');
const vscode = require('vscode');

const SETTLING_MILLISECONDS = 100;
const TYPING_MILLISECONDS = 1500; // A save that was automatic may be only a pause in typing.

async function selectTopFrame() {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.isDirty) return; // The next save will do it.
  const {selections, visibleRanges} = editor ?? {};
  const [tab] = vscode.window.tabGroups.activeTabGroup.tabs.filter(({isActive}) => isActive);
  await vscode.commands.executeCommand('workbench.action.debug.callStackTop');
  if (!editor || !selections || !visibleRanges) return;
  const place = {viewColumn: editor.viewColumn, preview: tab?.isPreview};
  const shown = await vscode.window.showTextDocument(editor.document, place);
  shown.selections = selections;
  await vscode.commands.executeCommand('revealLine', {lineNumber: visibleRanges[0].start.line, at: 'top'});
}

/** @returns {vscode.Disposable} */
function followEdits() {
  return vscode.debug.registerDebugAdapterTrackerFactory('ghostdbg', {
    createDebugAdapterTracker() {
      let awaitsFrames = false;
      /** @type {NodeJS.Timeout | undefined} */
      let timer;
      return {
        onDidSendMessage({event, command, body}) {
          if (event === 'stopped') {
            clearTimeout(timer);
            awaitsFrames = body.preserveFocusHint === true;
          } else if (command === 'stackTrace' && awaitsFrames) {
            const savesItself = vscode.workspace.getConfiguration('files').get('autoSave') === 'afterDelay';
            timer = setTimeout(selectTopFrame, savesItself ? TYPING_MILLISECONDS : SETTLING_MILLISECONDS);
            awaitsFrames = false;
          }
        },
        onWillStopSession: () => clearTimeout(timer),
      };
    },
  });
}

module.exports = {followEdits};

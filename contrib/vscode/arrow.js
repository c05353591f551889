// Moves the arrow after a save or a command in the console, while the user goes on typing where they were.
//
// An ordinary stop takes the keyboard to the source. These stops ask VS Code not to, but it then keeps the old frame
// selected, with its arrow and variables. So the new frame is selected here.
const {clearTimeout, setTimeout} = require('node:timers');
const vscode = require('vscode');

const SETTLING_MILLISECONDS = 100;
const TYPING_MILLISECONDS = 1500; // A save that was automatic may be only a pause in typing.

// Only this command selects a frame without taking the keyboard. It picks the first thread, so ghostdbg lists the
// ghost that has stopped first.
const selectTopFrame = () => vscode.commands.executeCommand('workbench.action.debug.focusProcess', null);

async function selectTopFrameAndPutCursorBack() {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.isDirty) return; // The next save will do it.
  const {selections, visibleRanges} = editor ?? {};
  const [tab] = vscode.window.tabGroups.activeTabGroup.tabs.filter(({isActive}) => isActive);
  await selectTopFrame();
  if (!editor || !selections || !visibleRanges) return;
  const place = {viewColumn: editor.viewColumn, preview: tab?.isPreview, preserveFocus: true};
  const shown = await vscode.window.showTextDocument(editor.document, place);
  shown.selections = selections;
  await vscode.commands.executeCommand('revealLine', {lineNumber: visibleRanges[0].start.line, at: 'top'});
}

/** @param {string} reason */
function scheduleSelection(reason) {
  if (reason !== 'edit') return setTimeout(selectTopFrame, SETTLING_MILLISECONDS);
  const savesItself = vscode.workspace.getConfiguration('files').get('autoSave') === 'afterDelay';
  return setTimeout(selectTopFrameAndPutCursorBack, savesItself ? TYPING_MILLISECONDS : SETTLING_MILLISECONDS);
}

/** @returns {vscode.Disposable} */
function moveArrowQuietly() {
  return vscode.debug.registerDebugAdapterTrackerFactory('ghostdbg', {
    createDebugAdapterTracker() {
      let reason = ''; // Of a stop whose frames are yet to come.
      /** @type {NodeJS.Timeout | undefined} */
      let timer;
      return {
        onDidSendMessage({event, command, body}) {
          if (event === 'stopped') {
            clearTimeout(timer);
            reason = body.preserveFocusHint ? body.reason : '';
          } else if (command === 'stackTrace' && reason) {
            timer = scheduleSelection(reason);
            reason = '';
          }
        },
        onWillStopSession: () => clearTimeout(timer),
      };
    },
  });
}

module.exports = {moveArrowQuietly};

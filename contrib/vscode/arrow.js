// Moves the arrow after a save or a command in the console, while the user goes on typing where they were.
//
// An ordinary stop takes the keyboard to the source. These stops ask VS Code not to, but it then keeps the old frame
// selected, with its arrow and variables. So the new frame is selected here.
const {setTimeout: sleep} = require('node:timers/promises');
const vscode = require('vscode');

const SETTLING_MILLISECONDS = 100;
const TYPING_MILLISECONDS = 1500; // A save that was automatic may be only a pause in typing.
const MOST_TRIES = 20;
/** @type {unknown[]} */
const BY_USER = [vscode.TextEditorSelectionChangeKind.Keyboard, vscode.TextEditorSelectionChangeKind.Mouse];

/** @typedef {{reason: string, isCurrent: boolean, path?: string}} Stop `path` is the file that has the arrow. */

/**
 * Only this command selects a frame without taking the keyboard. It picks the first thread, so ghostdbg lists the
 * ghost that has stopped first. It finds no frame while VS Code is still fetching them.
 * @param {Stop} stop
 */
async function selectTopFrame(stop) {
  for (let tries = 0; tries < MOST_TRIES && stop.isCurrent; tries++) {
    await vscode.commands.executeCommand('workbench.action.debug.focusProcess', null);
    if (vscode.debug.activeStackItem instanceof vscode.DebugStackFrame) return;
    await sleep(SETTLING_MILLISECONDS);
  }
}

/**
 * Selecting a frame opens its file and moves the cursor, so both are put back. The keyboard is lost if the file was
 * another. After a save by hand it must have been in the source, but after an automatic one it could be anywhere.
 * So the selection then waits until the arrow's file is in front.
 * @param {Stop} stop
 */
async function selectAfterEdit(stop) {
  const savesItself = vscode.workspace.getConfiguration('files').get('autoSave') === 'afterDelay';
  const isInOtherFile = () => (vscode.window.activeTextEditor?.document.uri.fsPath ?? stop.path) !== stop.path;
  if (savesItself) do await sleep(TYPING_MILLISECONDS); while (stop.isCurrent && isInOtherFile());
  const editor = vscode.window.activeTextEditor;
  if (!stop.isCurrent || editor?.document.isDirty) return; // The next save will do it.
  let selections = editor?.selections;
  const visibleRanges = editor?.visibleRanges;
  const [tab] = vscode.window.tabGroups.activeTabGroup.tabs.filter(({isActive}) => isActive);
  const place = {viewColumn: editor?.viewColumn, preview: tab?.isPreview, preserveFocus: !isInOtherFile()};
  const ownMoves = vscode.window.onDidChangeTextEditorSelection((event) => {
    if (event.textEditor === editor && BY_USER.includes(event.kind)) selections = event.selections;
  });
  await selectTopFrame(stop).finally(() => ownMoves.dispose());
  if (!editor || !selections || !visibleRanges) return;
  const shown = await vscode.window.showTextDocument(editor.document, place);
  shown.selections = selections;
  await vscode.commands.executeCommand('revealLine', {lineNumber: visibleRanges[0].start.line, at: 'top'});
}

/** @type {(session: vscode.DebugSession, threadId: number, stop: Stop) => Promise<void>} */
async function follow(session, threadId, stop) {
  await sleep(SETTLING_MILLISECONDS);
  const {stackFrames: [top]} = await session.customRequest('stackTrace', {threadId, levels: 1});
  stop.path = top.source.path?.replace(/^vscode-remote:.*/, (/** @type {string} */ uri) => vscode.Uri.parse(uri).path);
  await (stop.reason === 'edit' ? selectAfterEdit(stop) : selectTopFrame(stop));
}

/** @returns {vscode.Disposable} */
function moveArrowQuietly() {
  return vscode.debug.registerDebugAdapterTrackerFactory('ghostdbg', {
    createDebugAdapterTracker(session) {
      /** @type {Stop} */
      let stop = {reason: '', isCurrent: false};
      return {
        onDidSendMessage({event, body}) {
          if (event !== 'stopped') return;
          stop.isCurrent = false;
          stop = {reason: body.reason, isCurrent: true};
          if (body.preserveFocusHint) follow(session, body.threadId, stop).catch(console.error);
        },
        onWillStopSession: () => void (stop.isCurrent = false),
      };
    },
  });
}

module.exports = {moveArrowQuietly};

// Keeps a panel beside the source up to date with the maze and the rows of `why`.
const vscode = require('vscode');
const {GO_COMMAND, pageOf} = require('./page');

/** @returns {vscode.Disposable[]} */
function showScenes() {
  /** @type {vscode.WebviewPanel | undefined} */
  let panel;
  let requests = 0;

  /** @type {(session: vscode.DebugSession, threadId?: number) => Promise<void>} */
  const draw = async (session, threadId) => {
    const request = ++requests;
    const scene = panel && await session.customRequest('scene', {threadId}).then(undefined, () => undefined);
    if (panel && scene && request === requests) panel.webview.html = pageOf(scene);
  };
  const open = () => {
    const beside = {viewColumn: vscode.ViewColumn.Beside, preserveFocus: true};
    panel ??= vscode.window.createWebviewPanel('ghostdbg.scene', 'Maze', beside, {enableCommandUris: [GO_COMMAND]});
    panel.onDidDispose(() => panel = undefined);
  };
  const drawSelected = () => {
    const item = vscode.debug.activeStackItem;
    if (item?.session.type === 'ghostdbg') void draw(item.session, item.threadId);
  };

  return [
    vscode.debug.registerDebugAdapterTrackerFactory('ghostdbg', {
      createDebugAdapterTracker(session) {
        let hasStopped = false;
        return {
          onDidSendMessage({event, body}) {
            if (event === 'stopped' && !hasStopped) open(); // Only once, so that the user can close it.
            hasStopped ||= event === 'stopped';
            if (event === 'stopped' || event === 'invalidated') void draw(session, body.threadId);
          },
        };
      },
    }),
    vscode.debug.onDidChangeActiveStackItem(drawSelected),
    vscode.debug.onDidTerminateDebugSession(({type}) => type === 'ghostdbg' && panel?.dispose()),
    vscode.commands.registerCommand(GO_COMMAND, (moment) =>
      vscode.debug.activeDebugSession?.customRequest('evaluate', {expression: `goto ${moment}`})),
    vscode.commands.registerCommand('ghostdbg.showScene', () => {
      open();
      panel?.reveal(undefined, true);
      drawSelected();
    }),
  ];
}

module.exports = {showScenes};

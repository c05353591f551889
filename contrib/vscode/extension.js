// Connects VS Code to ghostdbg, which does all the work.
const vscode = require('vscode');
const {moveArrowQuietly} = require('./arrow');
const {followCutLines} = require('./dots');
const {sendDrafts} = require('./drafts');
const {chooseGhost} = require('./ghosts');
const {checkOnSave, runTest} = require('./problems');
const {findProgram} = require('./program');
const {showScenes} = require('./scene');

/**
 * Fills in what F5 lacks without a launch.json, or with another file in front.
 * @param {vscode.Memento} memory
 * @param {vscode.DebugConfiguration} given
 * @returns {Promise<vscode.DebugConfiguration | undefined>}
 */
async function completeLaunch(memory, given) {
  if (!await findProgram()) return undefined;
  const launch = {...given, type: 'ghostdbg', request: 'launch', name: given.name ?? 'This ghost', hasExtension: true};
  if (given.type && given.program !== '${file}') return launch;
  const ghost = await chooseGhost(memory);
  const folder = ghost && (vscode.workspace.getWorkspaceFolder(ghost)?.uri ?? vscode.Uri.joinPath(ghost, '..'));
  return folder && {cwd: folder.fsPath, ...launch, program: ghost.fsPath};
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  const memory = context.workspaceState;
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider('ghostdbg', {
      resolveDebugConfiguration: (_folder, given) => completeLaunch(memory, given),
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory('ghostdbg', {
      async createDebugAdapterDescriptor() {
        const program = await findProgram();
        return program ? new vscode.DebugAdapterExecutable(program, ['dap']) : undefined;
      },
    }),
    vscode.commands.registerCommand('ghostdbg.test', () => runTest(memory)),
    moveArrowQuietly(),
    ...sendDrafts(),
    ...followCutLines(),
    ...checkOnSave(memory),
    ...showScenes(),
  );
};

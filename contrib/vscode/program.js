// Finds and runs the ghostdbg program.
const {execFile} = require('node:child_process');
const {homedir} = require('node:os');
const {resolve} = require('node:path');
const vscode = require('vscode');

/** @returns {string} A relative path in the setting starts from the workspace's first folder. */
function programPath() {
  const setting = vscode.workspace.getConfiguration('ghostdbg').get('path', '') || 'ghostdbg';
  const folder = vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? homedir();
  return setting.includes('/') ? resolve(folder, setting.replace(/^~(?=\/)/, homedir)) : setting;
}

/**
 * @param {string[]} words
 * @param {boolean} [isQuiet] Says nothing if the program is missing.
 * @returns {Promise<string | undefined>} Its output, whatever its status; undefined if it did not start.
 */
function runProgram(words, isQuiet) {
  const program = programPath();
  return new Promise((done) => execFile(program, words, (error, output) => {
    const isMissing = typeof error?.code === 'string';
    if (isMissing && !isQuiet) void reportMissing(program);
    done(isMissing ? undefined : output);
  }));
}

/** @param {string} program */
async function reportMissing(program) {
  const message = `Cannot run '${program}'. Install ghostdbg, or give its path in the setting ghostdbg.path.`;
  if (await vscode.window.showErrorMessage(message, 'Open the setting'))
    await vscode.commands.executeCommand('workbench.action.openSettings', 'ghostdbg.path');
}

/** @returns {Promise<string | undefined>} The program, or undefined after a message. */
async function findProgram() {
  return await runProgram(['--version']) === undefined ? undefined : programPath();
}

module.exports = {findProgram, runProgram};

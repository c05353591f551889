// Fills the list of problems from `check` and `test`.
const {normalize} = require('node:path');
const vscode = require('vscode');
const {chooseGhost, ghostOf, isGhostFile} = require('./ghosts');
const {findProgram, runProgram} = require('./program');

/**
 * A line of `check --json`; see ghostdbg-formats(5).
 * @typedef {{file: string, line: number, column: number, severity: 'error' | 'warning' | 'note', check: ?string,
 *            message: string}} Finding
 */

const severities = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  note: vscode.DiagnosticSeverity.Information,
};

/**
 * @param {Finding} finding
 * @returns {[vscode.Uri, vscode.Diagnostic[]]}
 */
function entryOf({file, line, column, severity, check, message}) {
  const start = new vscode.Position(Math.max(line - 1, 0), Math.max(column - 1, 0));
  const diagnostic = new vscode.Diagnostic(new vscode.Range(start, start), message, severities[severity]);
  Object.assign(diagnostic, {source: 'ghostdbg', code: check ?? undefined});
  return [vscode.Uri.file(normalize(file)), [diagnostic]];
}

/**
 * @param {vscode.Memento} memory
 * @returns {vscode.Disposable[]}
 */
function checkOnSave(memory) {
  // The problem matcher has the same owner, so that a save clears what `test` found too.
  const problems = vscode.languages.createDiagnosticCollection('ghostdbg');
  /** @type {Map<string, Finding[]>} By the ghost that was checked. */
  const findings = new Map();
  let latest = Promise.resolve();

  /** @type {(document: vscode.TextDocument, wasSaved: boolean) => Promise<void>} */
  const check = async (document, wasSaved) => {
    const {fsPath} = await ghostOf(memory, document.uri);
    if (!wasSaved && findings.has(fsPath)) return;
    const output = await runProgram(['check', '--json', fsPath], !wasSaved) ?? '';
    findings.delete(document.uri.fsPath); // It may have been checked alone, before something included it.
    findings.set(fsPath, output.split('\n').filter(Boolean).map((line) => JSON.parse(line)));
    if (wasSaved) problems.clear();
    const shown = wasSaved ? [...findings.values()].flat() : findings.get(fsPath) ?? [];
    problems.set(shown.map(entryOf));
  };
  /** @type {(document: vscode.TextDocument, wasSaved: boolean) => void} Checks take turns, so an old one never wins. */
  const queue = (document, wasSaved) => {
    if (isGhostFile(document)) latest = latest.then(() => check(document, wasSaved)).catch(console.error);
  };

  for (const document of vscode.workspace.textDocuments) queue(document, false);
  return [
    problems,
    vscode.workspace.onDidOpenTextDocument((document) => queue(document, false)),
    vscode.workspace.onDidSaveTextDocument((document) => queue(document, true)),
  ];
}

/** @param {vscode.Memento} memory */
async function runTest(memory) {
  const program = await findProgram();
  const ghost = program && await chooseGhost(memory);
  if (!ghost) return;
  const execution = new vscode.ProcessExecution(program, ['test', ghost.fsPath]);
  const scope = vscode.workspace.getWorkspaceFolder(ghost) ?? vscode.TaskScope.Workspace;
  await vscode.tasks.executeTask(new vscode.Task({type: 'process'}, scope, 'test', 'ghostdbg', execution, '$ghostdbg'));
}

module.exports = {checkOnSave, runTest};

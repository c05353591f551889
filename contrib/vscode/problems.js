// Fills the list of problems from `check` and `test`.
const {normalize} = require('node:path');
const vscode = require('vscode');
const {chooseGhost, ghostOf, isGhostFile, textsOf} = require('./ghosts');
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
  /** @type {Map<string, {paths: string[], texts: string, findings: Finding[]}>} By the ghost that was checked. */
  const checks = new Map();
  let latest = Promise.resolve();

  /** @type {(document: vscode.TextDocument) => Promise<string[]>} An included file may be of any language. */
  const ghostsAffectedBy = async (document) => isGhostFile(document) ?
    [(await ghostOf(memory, document.uri)).fsPath] :
    [...checks].filter(([, {paths}]) => paths.includes(document.uri.fsPath)).map(([ghost]) => ghost);

  /** @type {(fsPath: string, isQuiet: boolean) => Promise<void>} */
  const check = async (fsPath, isQuiet) => {
    const files = await textsOf(fsPath);
    const texts = JSON.stringify([...files]);
    if (checks.get(fsPath)?.texts === texts) return;
    const output = await runProgram(['check', '--json', fsPath], isQuiet);
    if (output === undefined) return;
    const paths = [...files.keys()];
    // A file may have been checked alone, before something included it.
    const replaces = paths.filter((file) => checks.delete(file)).length > 0;
    const findings = output.split('\n').filter(Boolean).map((line) => JSON.parse(line));
    checks.set(fsPath, {paths, texts, findings});
    if (replaces) problems.clear();
    problems.set((replaces ? [...checks.values()].flatMap((other) => other.findings) : findings).map(entryOf));
  };
  /** @type {(document: vscode.TextDocument, isQuiet: boolean) => void} Checks take turns, so an old one never wins. */
  const queue = (document, isQuiet) => {
    latest = latest.then(async () => {
      for (const ghost of await ghostsAffectedBy(document)) await check(ghost, isQuiet);
    }).catch(console.error);
  };

  for (const document of vscode.workspace.textDocuments) queue(document, true);
  return [
    problems,
    vscode.workspace.onDidOpenTextDocument((document) => queue(document, true)),
    vscode.workspace.onDidChangeTextDocument(({document, contentChanges}) => {
      if (!document.isDirty && contentChanges.length) queue(document, true); // Another program may have saved it.
    }),
    vscode.workspace.onDidSaveTextDocument((document) => queue(document, false)),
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

// Decides which ghost the user means.
const {readFile} = require('node:fs/promises');
const {dirname, resolve} = require('node:path');
const vscode = require('vscode');

const LAST_GHOST = 'lastGhost';
const MOST_FILES = 500;

/** @returns {Thenable<vscode.Uri[]>} */
const findFiles = () => vscode.workspace.findFiles('**/*.{g,ghc}', undefined, MOST_FILES);

/**
 * @param {string} path
 * @returns {Promise<Map<string, string>>} The text of the file, and of all that it includes at any depth.
 */
async function textsOf(path) {
  const texts = new Map([[path, '']]);
  for (const file of texts.keys()) {
    const text = await readFile(file, 'utf8').catch(() => '');
    texts.set(file, text);
    for (const [, name] of text.matchAll(/^[^;\n]*\binclude\s+"([^"\n]+)"/gim)) {
      const included = resolve(dirname(file), name);
      if (texts.size < MOST_FILES && !texts.has(included)) texts.set(included, '');
    }
  }
  return texts;
}

/** @param {string} path */
const filesOf = async (path) => [...(await textsOf(path)).keys()];

/**
 * An included file is no ghost by itself. It stands for the last ghost if that includes it, or else for the
 * largest that does.
 * @param {vscode.Memento} memory
 * @param {vscode.Uri} file
 * @returns {Promise<vscode.Uri>}
 */
async function ghostOf(memory, file) {
  const last = memory.get(LAST_GHOST, '');
  if (last && (await filesOf(last)).includes(file.fsPath)) return vscode.Uri.file(last);
  const teams = await Promise.all((await findFiles()).map(({fsPath}) => filesOf(fsPath)));
  const [largest] = teams.filter((files) => files.includes(file.fsPath)).sort((a, b) => b.length - a.length);
  return largest ? vscode.Uri.file(largest[0]) : file;
}

/** @returns {Promise<vscode.Uri | undefined>} */
async function askForGhost() {
  const files = await findFiles();
  const included = (await Promise.all(files.map(({fsPath}) => filesOf(fsPath)))).flatMap((paths) => paths.slice(1));
  const items = files.filter(({fsPath}) => !included.includes(fsPath))
    .map((uri) => ({label: vscode.workspace.asRelativePath(uri), uri}));
  if (items.length) return (await vscode.window.showQuickPick(items, {placeHolder: 'Which ghost?'}))?.uri;
  void vscode.window.showErrorMessage('There is no ghost here. Open or save a .g or .ghc file first.');
  return undefined;
}

/** @param {vscode.TextDocument} document */
const isGhostFile = (document) => document.languageId === 'ghost' && document.uri.scheme === 'file';

/**
 * The ghost that is in front, or else the last one, or else one that the user picks.
 * @param {vscode.Memento} memory
 * @returns {Promise<vscode.Uri | undefined>}
 */
async function chooseGhost(memory) {
  const front = vscode.window.activeTextEditor?.document;
  const last = memory.get(LAST_GHOST, '');
  let ghost;
  if (front && isGhostFile(front)) ghost = await ghostOf(memory, front.uri);
  else if (await readFile(last).catch(() => false)) ghost = vscode.Uri.file(last);
  else ghost = await askForGhost();
  if (ghost) await memory.update(LAST_GHOST, ghost.fsPath);
  return ghost;
}

module.exports = {chooseGhost, ghostOf, isGhostFile, textsOf};

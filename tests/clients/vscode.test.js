// The extension, in VS Code itself.
import assert from 'node:assert/strict';
import {env} from 'node:process';
import {test} from 'node:test';
import {openVsCode} from './code_server.js';

const GHOST = `var laps
include "part.g"
again:
inc laps
jlt again, laps, 3
int request
hlt
`;

/** Starts the ghost with F5, and stops on its line 5. */
async function debug(context) {
  const files = {'my ghost.g': GHOST, 'part.g': 'mov laps, 0\nmov a, LEFT\n'};
  const {page, close} = await openVsCode(files, {'ghostdbg.path': env.GHOSTDBG});
  context.after(close);
  const scene = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  const see = (selector, hasText, state) => page.locator(selector, {hasText}).first().waitFor({state});
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const goToLine = async (line) => {
    await page.locator('.editor-instance .line-numbers', {hasText: new RegExp(`^${line}$`)}).click();
    await press('ArrowLeft'); // The click has selected the line.
    await see('.statusbar', `Ln ${line}, Col 1`);
  };
  // VS Code takes the cursor to a stop, and then shows its variables.
  const seeLaps = (laps) => see('.debug-view-content .expression', new RegExp(`^laps\\s*=\\s*${laps}`));
  const seeArrowMoveTo = async (line) => {
    await see('.debug-call-stack .line-number', `${line}:`);
    await page.locator('.debug-top-stack-frame-line').nth(1).waitFor({state: 'detached'}); // the old arrow
  };
  const saveAbove = async (line, text) => {
    await goToLine(line);
    await page.keyboard.insertText(text);
    await press('Control+s');
  };
  const removeDot = async (line) => {
    await goToLine(line);
    await press('F9');
    await see('.debug-breakpoints .monaco-list-row', 'my ghost.g', 'detached');
  };

  await page.getByRole('treeitem', {name: 'my ghost.g'}).dblclick();
  await see('.statusbar', 'Ghost');
  await press('Control+Shift+d');
  await see('.monaco-button', 'Run and Debug'); // The debugger is now known.
  await press('F5');
  await scene.getByText('Ghost 0').waitFor();
  await seeLaps(3); // at the end of the game
  await goToLine(5);
  await press('F9');
  await see('.debug-breakpoints', 'my ghost.g');
  await press('Control+Shift+F5');
  await scene.getByText('will go left').waitFor();
  await seeLaps(1);
  return {page, scene, see, seeLaps, seeArrowMoveTo, press, goToLine, saveAbove, removeDot};
}

test('F5, a save, a typo and the maze beside the source', async (context) => {
  const {page, scene, seeLaps, seeArrowMoveTo, press, saveAbove} = await debug(context);
  assert.equal(await page.locator('.debug-breakpoints .exception').count(), 4);

  await saveAbove(3, 'mov a, RIGHT\n');
  await scene.getByText('ghost 0 now goes right, not left').waitFor();
  await scene.getByText('will go right').waitFor();
  await seeArrowMoveTo(6);
  await press('F5');
  await seeLaps(2);

  await saveAbove(1, 'mvo a, 1\n');
  await scene.getByText('The edit has errors').waitFor();
  await page.locator('.squiggly-error').first().waitFor();
});

test('a hover, a row of why and the console', async (context) => {
  const {page, scene, see, press, goToLine} = await debug(context);
  await goToLine(4);
  await press('End', 'ArrowLeft', 'Control+k', 'Control+i');
  await see('.debug-hover-widget .value', /^1$/);
  await press('Escape');

  await scene.getByText('asked for on line 6').click();
  await see('.debug-call-stack .line-number', '6:');

  await page.locator('.repl-input-wrapper').click();
  await page.keyboard.insertText('ghost 1');
  await press('Enter');
  await scene.getByText('Ghost 1').waitFor();
  await see('.debug-call-stack .monaco-list-row.selected', 'not started');
  await page.keyboard.insertText('print $ghost + 40');
  await press('Enter');
  await see('.repl .value', '= 41');
});

test('breakpoints stay on lines that are pasted or not yet saved', async (context) => {
  const {page, see, seeArrowMoveTo, press, goToLine, removeDot} = await debug(context);
  await goToLine(4);
  await press('Shift+ArrowDown', 'Shift+ArrowDown', 'Control+x', 'ArrowDown', 'Control+v');
  await see('.debug-breakpoints .line-number', /^6$/);
  await press('Control+s');
  await see('.repl', 'Reloaded, as');
  await seeArrowMoveTo(6);
  await see('.statusbar', 'Ln 7,'); // The cursor is back from the arrow's line.
  await removeDot(6);

  await goToLine(2);
  await page.keyboard.insertText('inc g\ninc h\n');
  await goToLine(3);
  await press('F9');
  await see('.debug-breakpoints .line-number', /^3$/);
  await press('Control+s');
  await seeArrowMoveTo(8);
  await press('F5');
  await see('.debug-call-stack .line-number', '3:');
});

test('a save in another file than that of the arrow leaves the keyboard there', async (context) => {
  const {page, see, seeLaps, press, saveAbove} = await debug(context);
  await press('Control+p');
  await page.locator('.quick-input-widget input').fill('part.g');
  await see('.quick-input-list', 'part.g');
  await press('Enter');
  await see('.view-line', /mov\sa,\sLEFT/);
  await saveAbove(2, 'inc laps\n');
  await seeLaps(2);
  await page.locator('.editor-instance:focus-within', {hasText: /mov\sa,\sLEFT/}).waitFor();
  await see('.statusbar', 'Ln 3,');
  await page.keyboard.type('; typed on', {delay: 50});
  await see('.view-line', /;\styped\sonmov/);
});

test('a save clears what was said of a bug that it mends', async (context) => {
  const {page, see, press, goToLine, saveAbove, removeDot} = await debug(context);
  await removeDot(5);
  await page.locator('.debug-breakpoints .exception', {hasText: 'spends its budget'}).getByRole('checkbox').click();
  await saveAbove(5, 'int lambdaman\njgt again, a, 3\n');
  await see('.repl', 'Reloaded, as');
  await press('F5');
  await see('.exception-widget', 'budget');
  await press('F1');
  await page.locator('.quick-input-widget input').fill('>Test This Ghost');
  await see('.quick-input-list', 'Test This Ghost');
  await press('Enter');
  await see('.terminal-wrapper');
  await press('Control+Shift+m');
  await see('.markers-panel .monaco-list-row', 'spends its budget');

  await goToLine(6);
  await press('Control+Shift+k', 'Control+s');
  await see('.markers-panel .monaco-list-row', 'spends its budget', 'detached');
  await see('.exception-widget', '', 'detached');
});

test('saving an include that is plain text to VS Code fills and clears the problems', async (context) => {
  const files = {'main.g': 'include "part.inc"\nmvo b, 1\nhlt\n', 'part.inc': 'inc a\n'};
  const {page, close} = await openVsCode(files, {'ghostdbg.path': env.GHOSTDBG});
  context.after(close);
  const problem = (hasText) => page.locator('.markers-panel .monaco-list-row', {hasText});
  await page.getByRole('treeitem', {name: 'main.g'}).dblclick();
  await page.locator('.squiggly-error').first().waitFor();
  await page.keyboard.press('Control+Shift+m');
  await problem(/'mvo'/).waitFor();
  await page.getByRole('treeitem', {name: 'part.inc'}).dblclick();
  await page.locator('.view-line', {hasText: /inc\sa/}).click();
  await page.keyboard.insertText('zork');
  await page.keyboard.press('Control+s');
  await problem(/azork/).waitFor();
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+s');
  await problem(/azork/).waitFor({state: 'detached'});
});

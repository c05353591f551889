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

test('F5, a save, a typo and the maze beside the source', async (context) => {
  const files = {'mine.g': GHOST, 'part.g': 'mov laps, 0\nmov a, LEFT\n'};
  const {page, close} = await openVsCode(files, {'ghostdbg.path': env.GHOSTDBG});
  context.after(close);
  const scene = page.frameLocator('iframe.webview').frameLocator('#active-frame');
  const see = (selector, hasText) => page.locator(selector, {hasText}).first().waitFor();
  const goToLine = async (line) => {
    await page.keyboard.press('Control+g');
    await page.locator('.quick-input-widget input').fill(`:${line}`);
    await see('.quick-input-widget', `line ${line}`);
    await page.keyboard.press('Enter');
    await see('.statusbar', `Ln ${line},`);
  };
  const saveAbove = async (line, text) => {
    await goToLine(line);
    await page.keyboard.insertText(text);
    await page.keyboard.press('Control+s');
  };

  await page.getByRole('treeitem', {name: 'mine.g'}).dblclick();
  await see('.statusbar', 'Ghost');
  await page.keyboard.press('Control+Shift+d');
  await see('.monaco-button', 'Run and Debug'); // The debugger is now known.
  await page.keyboard.press('F5');
  await see('.debug-call-stack', 'The game is over');
  await goToLine(5);
  await page.keyboard.press('F9');
  await see('.debug-breakpoints', 'mine.g');
  await page.keyboard.press('Control+Shift+F5');
  await scene.getByText('will go left').waitFor();
  assert.equal(await page.locator('.debug-breakpoints .exception').count(), 4);

  await saveAbove(3, 'mov a, RIGHT\n');
  await scene.getByText('ghost 0 now goes right, not left').waitFor();
  await scene.getByText('will go right').waitFor();
  await see('.debug-call-stack .line-number', '6:');
  await page.locator('.debug-top-stack-frame-line').nth(1).waitFor({state: 'detached'}); // the old arrow
  await page.keyboard.press('F5');
  await see('.debug-view-content .expression', /^laps\s*=\s*2/);

  await page.locator('.editor-instance .view-lines').first().click();
  await page.keyboard.insertText('mvo a, 1');
  await page.keyboard.press('Control+s');
  await scene.getByText('The edit has errors').waitFor();
  await page.locator('.squiggly-error').first().waitFor();
});

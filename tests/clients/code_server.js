// Opens a folder in VS Code, as code-server serves it, with the extension of contrib/vscode.
import {spawn, execFileSync} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import process from 'node:process';
import {createInterface} from 'node:readline';
import {chromium} from 'playwright-core';

const QUIET_SETTINGS = {
  'files.autoSave': 'off',
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.quickSuggestions': {other: 'off'},
};

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    const [address] = /http:\/\/127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error('code-server did not start');
}

/** `files` maps names to texts. Returns the page, the folder, and a function that ends it all. */
export async function openVsCode(files, settings) {
  const home = mkdtempSync(`${tmpdir()}/vscode-`);
  const folder = `${home}/work`;
  const password = randomUUID();
  for (const path of [folder, `${home}/data/User`, `${home}/data/Machine`]) mkdirSync(path, {recursive: true});
  for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
  writeFileSync(`${home}/data/User/settings.json`, JSON.stringify(QUIET_SETTINGS));
  writeFileSync(`${home}/data/Machine/settings.json`, JSON.stringify(settings));
  cpSync(`${process.env.SOURCE_DIR}/contrib/vscode`, `${home}/extensions/ghostdbg.ghostdbg`, {recursive: true});
  const env = {...process.env, HOME: home, PASSWORD: password, EXTENSIONS_GALLERY: '{}'};
  const server = spawn('code-server', [
    '--bind-addr', '127.0.0.1:0', '--user-data-dir', `${home}/data`, '--extensions-dir', `${home}/extensions`,
    '--disable-telemetry', '--disable-update-check', '--disable-workspace-trust',
  ], {env, detached: true, stdio: ['ignore', 'pipe', 'ignore']});
  let browser;
  const close = async () => {
    await browser?.close();
    process.kill(-server.pid, 'SIGKILL');
    rmSync(home, {recursive: true, force: true, maxRetries: 5});
  };
  try {
    const address = await addressOf(server);
    server.stdout.resume();
    browser = await chromium.launch({
      executablePath: execFileSync('which', ['chromium'], {encoding: 'utf8'}).trim(),
      args: ['--disable-gpu', '--disable-quic'],
    });
    const page = await browser.newPage({viewport: {width: 1400, height: 850}});
    page.setDefaultTimeout(90000);
    await page.request.post(`${address}/login`, {form: {password}});
    await page.goto(`${address}/?folder=${folder}`);
    return {page, folder, close};
  } catch (error) {
    await close();
    throw error;
  }
}

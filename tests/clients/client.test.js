// `ghostdbg dap` through Microsoft's test client, and its messages against the protocol's schema.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {env} from 'node:process';
import {test} from 'node:test';

import {DebugClient} from '@vscode/debugadapter-testsupport';
import Ajv from 'ajv-draft-04';

const path = `${env.SOURCE_DIR}/samples/brilliant.g`;

test('the defining use', async (context) => {
  const client = new DebugClient(env.GHOSTDBG, 'dap', 'ghostdbg');
  client.defaultTimeout = 30000;
  await client.start();
  context.after(() => client.stop());
  const stopAfter = async (request, reason, line) =>
    (await Promise.all([client.assertStoppedLocation(reason, {path, line}), request()]))[0].body.stackFrames[0];
  const variableIn = async (frame) => {
    const {variablesReference} = (await client.scopesRequest({frameId: frame.id})).body.scopes[0];
    const {variables} = (await client.variablesRequest({variablesReference})).body;
    return {...variables.find(({name}) => name === '%good_dir_num'), variablesReference};
  };
  const threadId = 2;

  const configured = client.waitForEvent('initialized')
    .then(() => client.setFunctionBreakpointsRequest({breakpoints: [{name: 'lwalling1'}]}))
    .then(() => client.configurationDoneRequest());
  const frame = await stopAfter(
    () => Promise.all([configured, client.launch({program: path})]), 'function breakpoint', 170);
  const variable = await variableIn(frame);
  assert.equal(variable.value, '1');
  await stopAfter(() => client.stepInRequest({threadId}), 'step', 171);
  await stopAfter(() => client.stepBackRequest({threadId}), 'function breakpoint', 170);
  const {dataId} = (await client.dataBreakpointInfoRequest(variable)).body;
  await client.setDataBreakpointsRequest({breakpoints: [{dataId}]});
  const writer = await stopAfter(() => client.reverseContinueRequest({threadId}), 'data breakpoint', 165);
  assert.equal((await variableIn(writer)).value, '0');
});

test('every message of the protocol tests fits the schema', () => {
  const ajv = new Ajv({strict: false, validateFormats: false});
  ajv.addSchema(JSON.parse(readFileSync(env.PROTOCOL_SCHEMA, 'utf8')), 'protocol');
  const lines = readFileSync(env.PROTOCOL_LOG, 'utf8').trim().split('\n');
  assert.ok(lines.length > 200);
  for (const line of lines) {
    const {type, event, command, success} = JSON.parse(line);
    const name = event ?? (success ? command : 'error');
    const words = ['scene', 'draft'].includes(name) ? [type] : [name, type]; // Ours need only be responses.
    const definition = words.map((word) => word[0].toUpperCase() + word.slice(1)).join('');
    assert.ok(ajv.validate(`protocol#/definitions/${definition}`, JSON.parse(line)), `${line}: ${ajv.errorsText()}`);
  }
});

test('the pattern for problems takes the findings of check and test, and nothing else', () => {
  const extension = JSON.parse(readFileSync(`${env.SOURCE_DIR}/contrib/vscode/package.json`, 'utf8'));
  const pattern = new RegExp(extension.contributes.problemMatchers[0].pattern.regexp);
  const problems = (...words) => {
    const {stdout, stderr} = spawnSync(env.GHOSTDBG, [...words, path], {encoding: 'utf8'});
    return (stdout + stderr).split('\n').map((line) => pattern.exec(line)).filter(Boolean)
      .map(([, file, line, column, severity, , code]) => [file, line, column, severity, code].join(' '));
  };
  assert.deepEqual(problems('check'), [`${path} 133 5 warning unused-result`, `${path} 164 9 warning skipped-call`]);
  assert.ok(problems('test', '--games', '20').includes(`${path} 175 5 warning wrong-kind`));
});

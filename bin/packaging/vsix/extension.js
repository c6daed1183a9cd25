// The VS Code side of `aite lsp`: it starts the server, and runs what its lenses ask for.
/* global exports, require */
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

const program = () => vscode.workspace.getConfiguration('aite').get('path', 'aite');

/** A task has a terminal for the prompt, and passes its arguments through no shell. */
async function runInTerminal({ cwd, args }) {
  await vscode.workspace.saveAll();
  for (const earlier of vscode.tasks.taskExecutions) if (earlier.task.source === 'aite') earlier.terminate();
  const execution = new vscode.ProcessExecution(program(), args, { cwd });
  const task = new vscode.Task({ type: 'process' }, vscode.TaskScope.Workspace, args.join(' '), 'aite', execution);
  task.presentationOptions = { focus: args[0] === 'debug', clear: true, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

/** The server knows where the script is run from, and any of its lenses says so. */
async function debugToLine() {
  const { document, selection } = vscode.window.activeTextEditor;
  const [lens] = (await client.sendRequest('textDocument/codeLens', { textDocument: { uri: document.uri.toString() } })) ?? [];
  if (!lens) return vscode.window.showErrorMessage('Only a saved file with a test can be debugged.');
  const { cwd, args } = lens.command.arguments[0];
  return runInTerminal({ cwd, args: ['debug', '--', `${args.at(-1)}:${selection.active.line + 1}`] });
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  client = new LanguageClient('aite', { command: program(), args: ['lsp'] }, { documentSelector: [{ language: 'aite' }] });
  context.subscriptions.push(
    vscode.commands.registerCommand('aite.terminal', runInTerminal),
    vscode.commands.registerCommand('aite.debugToLine', debugToLine),
  );
  return client.start();
};

exports.deactivate = () => client?.stop();

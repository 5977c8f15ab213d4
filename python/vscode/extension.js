// @ts-check
// Starts `mindstack lsp`. The grammar and the JSON Schema need no code, and work without it.
const vscode = require("vscode");
const { LanguageClient, RevealOutputChannelOn } = require("vscode-languageclient/node");

const SECTION = "mindstack";

/** Owns the one running server. */
class Server {
  /** @type {LanguageClient | undefined} */
  #client;
  /** Each change waits for the last, so that quick changes of the settings leave one process. */
  #lastChange = Promise.resolve();
  #output = vscode.window.createOutputChannel("Mindstack");

  restart() {
    return (this.#lastChange = this.#lastChange.then(() => this.#stop()).then(() => this.#start()));
  }

  async dispose() {
    await this.#lastChange;
    await this.#stop();
    this.#output.dispose();
  }

  async #stop() {
    const client = this.#client;
    this.#client = undefined;
    await client?.dispose().catch((error) => this.#output.appendLine(String(error)));
  }

  async #start() {
    if (!vscode.workspace.isTrusted) return;
    const settings = vscode.workspace.getConfiguration(SECTION);
    const [command, ...args] = [settings.get("command", /** @type {string[]} */ ([]))].flat();
    const client = new LanguageClient(
      SECTION,
      "Mindstack",
      { command, args },
      {
        // The server is silent about JSON and XML files that hold no definitions.
        documentSelector: ["mindstack", "json", "jsonc", "xml"].map((language) => ({ scheme: "file", language })),
        initializationOptions: { [SECTION]: settings },
        synchronize: { configurationSection: SECTION },
        outputChannel: this.#output,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    try {
      await client.start();
      this.#client = client;
    } catch (error) {
      this.#output.appendLine(String(error));
      void explainFailure();
    }
  }
}

async function explainFailure() {
  const choice = await vscode.window.showErrorMessage(
    "Mindstack's language server did not start. Install the Python package with its extra 'lsp', " +
      "and put its program on the PATH or in the setting mindstack.command.",
    "Open the setting",
  );
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", `${SECTION}.command`);
}

/** @param {vscode.TextDocument} document */
function holdsDefinitions(document) {
  if (document.languageId === "mindstack") return true;
  if (!["json", "jsonc", "xml"].includes(document.languageId)) return false;
  return /"(mindstack"\s*:\s*"?1\b|GLOBAL"\s*:)|<key>(mindstack|GLOBAL)<\/key>/.test(document.getText());
}

/** @type {Server | undefined} */
let server;

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const restart = () => (server ??= new Server()).restart();
  /**
   * Any JSON file activates the extension, and most projects that have one do not use Mindstack.
   * @param {vscode.TextDocument} document
   */
  const startIfNeeded = (document) => {
    if (!server && holdsDefinitions(document)) void restart();
  };
  context.subscriptions.push(
    vscode.commands.registerCommand("mindstack.restart", restart),
    vscode.workspace.onDidOpenTextDocument(startIfNeeded),
    vscode.workspace.onDidSaveTextDocument(startIfNeeded),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server?.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(`${SECTION}.command`)) void server?.restart();
    }),
  );
  vscode.workspace.textDocuments.forEach(startIfNeeded);
}

function deactivate() {
  return server?.dispose();
}

module.exports = { activate, deactivate };

// Runs refold's language server for the Defold projects in the workspace.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, Uri, window, workspace } from "vscode";
import { DocumentFormattingRequest, type DocumentSelector, LanguageClient } from "vscode-languageclient/node";
import formats from "./formats.json";

const projectFiles = "**/game.project";
const sceneFiles = `**/*.{${formats.join(",")}}`;
const luaFiles = "**/*.{lua,script,gui_script,render_script,editor_script}";

let client: LanguageClient | undefined;
let pending = Promise.resolve();

export function activate(context: ExtensionContext): void {
	const projects = workspace.createFileSystemWatcher(projectFiles, false, true, false);
	context.subscriptions.push(
		projects,
		projects.onDidCreate(restart),
		projects.onDidDelete(restart),
		workspace.onDidChangeWorkspaceFolders(restart),
		workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("refold.path") && restart()),
	);
	restart();
}

export function deactivate(): Promise<void> {
	return pending.then(stop);
}

// Restarts wait for one another, so that two servers never run at once.
function restart(): void {
	pending = pending
		.then(stop)
		.then(start)
		.catch((cause) => void window.showErrorMessage(`refold's language server failed: ${cause}`));
}

async function stop(): Promise<void> {
	const running = client;
	client = undefined;
	await running?.dispose();
}

async function start(): Promise<void> {
	const projects = await workspace.findFiles(projectFiles, "**/{node_modules,.internal}/**");
	const command = workspace.getConfiguration("refold").get<string>("path") || "refold";
	if (projects.length === 0 || !(await canServe(command))) {
		return;
	}
	client = new LanguageClient(
		"refold",
		"refold",
		{ command, args: ["lsp"] },
		{ documentSelector: select(projects, [sceneFiles, luaFiles, projectFiles, ".refold.ini"]) },
	);
	await client.start();

	// refold does not format Lua, and VS Code would stop to ask which of two formatters to use.
	const formatting = client.getFeature(DocumentFormattingRequest.method);
	formatting.clear();
	formatting.register({ id: "scenes", registerOptions: { documentSelector: select(projects, [sceneFiles]) } });
}

// Files are selected by their place and not by language, as game objects share ".go" with Go.
function select(projects: Uri[], patterns: string[]): DocumentSelector {
	return projects.flatMap((project) => {
		const baseUri = Uri.joinPath(project, "..").toString();
		return patterns.map((pattern) => ({ scheme: "file", pattern: { baseUri, pattern } }));
	});
}

async function canServe(command: string): Promise<boolean> {
	try {
		await promisify(execFile)(command, ["lsp", "--help"], { timeout: 30_000 });
		return true;
	} catch (cause) {
		const problem =
			(cause as NodeJS.ErrnoException).code === "ENOENT"
				? `The program "${command}" was not found. Install refold`
				: `"${command} lsp" does not run. Install a current refold`;
		void window
			.showErrorMessage(`${problem} and reload the window, or give its full path in the setting refold.path.`, "Open Settings")
			.then((choice) => choice && commands.executeCommand("workbench.action.openSettings", "refold.path"));
		return false;
	}
}

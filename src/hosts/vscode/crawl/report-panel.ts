import * as vscode from 'vscode';
import { REPORT_FILE } from '../../../crawl/crawl-result.js';
import { baseName, statOf } from '../host-files.js';
import { tell } from '../services.js';

const OWN_POLICY = /<meta http-equiv="Content-Security-Policy"[^>]*>/;

/** Shows a crawl's report in a panel, which works in a remote window too. It can load nothing but the folder's pictures. */
export async function showReport(folder: vscode.Uri): Promise<vscode.WebviewPanel> {
  const report = vscode.Uri.joinPath(folder, REPORT_FILE);
  if (!(await statOf(report))) throw new Error('this crawl has no report, which is written at its end.');
  const html = new TextDecoder().decode(await vscode.workspace.fs.readFile(report));
  const panel = vscode.window.createWebviewPanel(
    'crawlsense.crawl',
    'Crawl report',
    vscode.ViewColumn.Active,
    {
      // Any file of the workspace can have this name.
      enableScripts: vscode.workspace.isTrusted,
      enableForms: false,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [folder],
    },
  );
  const { webview } = panel;
  const policy = `default-src 'none'; img-src ${webview.cspSource} data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'`;
  webview.html = `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <base href="${webview.asWebviewUri(folder)}/">
    <script>(${listenToLinks})(acquireVsCodeApi())</script>
    ${html.replace(OWN_POLICY, '')}`;
  webview.onDidReceiveMessage((path) => typeof path === 'string' && openCrawlFile(folder, path));
  return panel;
}

/** Opens a snapshot, a screenshot or a test, by its path in the crawl's folder. */
export async function openCrawlFile(folder: vscode.Uri, path: string): Promise<void> {
  const file = vscode.Uri.joinPath(folder, path);
  if (!file.toString().startsWith(`${folder}/`)) return;
  if (await statOf(file)) await vscode.commands.executeCommand('vscode.open', file, vscode.ViewColumn.Beside);
  else void tell(`${baseName(file)} is not there any more.`);
}

/** Runs in the panel, as its own source text. The editor's own listener would take the folder's files for web addresses. */
function listenToLinks(editor: { postMessage(path: string): void }): void {
  addEventListener(
    'click',
    (event) => {
      const address = (event.target as Element).closest('a')?.getAttribute('href');
      if (!address || /^https?:/.test(address)) return;
      event.preventDefault();
      if (address.startsWith('#')) return void (location.hash = address);
      event.stopPropagation();
      editor.postMessage(address);
    },
    true,
  );
}

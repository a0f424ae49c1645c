// The panels that show the machines that are being debugged.

import * as vscode from "vscode";
import { DEBUG_TYPE } from "./debugger";
import type { FromPanel, Screen, ToPanel } from "./messages";

export class Screens implements vscode.Disposable {
  /** A panel stays when its session ends, with the last picture, and the next session takes it. */
  private readonly panels = new Map<vscode.WebviewPanel, vscode.DebugSession | undefined>();
  private readonly listeners: vscode.Disposable;

  constructor(private readonly extensionUri: vscode.Uri) {
    this.listeners = vscode.Disposable.from(
      vscode.debug.onDidStartDebugSession((session) => this.show(session)),
      vscode.debug.onDidReceiveDebugSessionCustomEvent(({ session, event, body }) => {
        if (event !== "zxforge/screen") return;
        post(this.panelOf(session), { kind: "screen", screen: body as Screen });
      }),
      vscode.debug.onDidTerminateDebugSession((session) => {
        const panel = this.panelOf(session);
        if (panel) this.panels.set(panel, undefined);
        post(panel, { kind: "ended" });
      }),
    );
  }

  show(session: vscode.DebugSession | undefined): void {
    if (session?.type !== DEBUG_TYPE || !session.configuration.screen) return;
    const own = this.panelOf(session);
    const panel = own ?? this.panelOf(undefined) ?? this.open();
    this.panels.set(panel, session);
    panel.title = `Screen: ${session.name}`;
    panel.reveal();
    if (!own) post(panel, { kind: "started" });
  }

  dispose(): void {
    this.listeners.dispose();
    for (const panel of [...this.panels.keys()]) panel.dispose();
  }

  private panelOf(session: vscode.DebugSession | undefined): vscode.WebviewPanel | undefined {
    return [...this.panels].find(([, its]) => its?.id === session?.id)?.[0];
  }

  private open(): vscode.WebviewPanel {
    const folder = vscode.Uri.joinPath(this.extensionUri, "out");
    const panel = vscode.window.createWebviewPanel("zxforge.screen", "", vscode.ViewColumn.Beside, {
      enableScripts: true,
      localResourceRoots: [folder],
    });
    const relay = ({ request, ...settings }: FromPanel) => {
      const answer = this.panels.get(panel)?.customRequest(`zxforge/${request}`, settings);
      // The session may have just ended.
      answer?.then(undefined, () => undefined);
    };
    const letGo = () => {
      relay({ request: "releaseKeys" });
      relay({ request: "fastForward", on: false });
    };
    panel.webview.html = page(panel.webview, folder);
    panel.webview.onDidReceiveMessage(relay);
    panel.onDidChangeViewState(() => {
      if (!panel.visible) letGo();
    });
    panel.onDidDispose(() => {
      letGo();
      this.panels.delete(panel);
    });
    return panel;
  }
}

function post(panel: vscode.WebviewPanel | undefined, message: ToPanel): void {
  void panel?.webview.postMessage(message);
}

function page(webview: vscode.Webview, folder: vscode.Uri): string {
  const address = (name: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const own = webview.cspSource;
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${own}; style-src ${own}">
        <link rel="stylesheet" href="${address("screen.css")}">
      </head>
      <body>
        <canvas width="320" height="240" tabindex="0" role="application" aria-label="The machine's screen and keyboard"></canvas>
        <p role="status">No program is running.</p>
        <details>
          <summary>Keys</summary>
          <dl>
            <dt>Left Ctrl<dd>SYMBOL SHIFT, or a ZX80's or ZX81's SHIFT
            <dt>Left Alt, F8<dd>CAPS SHIFT
            <dt>Tab<dd>EXTEND, or FUNCTION
            <dt>Esc, Backspace<dd>BREAK, DELETE
            <dt>Arrows<dd>the joystick, or the cursor in the editor
            <dt>\`, Right Ctrl, Insert<dd>fire
            <dt>F7<dd>fast-forward
            <dt>Shift+Tab<dd>leaves the keyboard
          </dl>
        </details>
        <script src="${address("screen.js")}"></script>
      </body>
    </html>`;
}

//! What the server says that it can do.

use crate::convert::TOKEN_TYPES;
use serde_json::{Value, json};
use zxforge_ide::Numbering;

/// Each takes the URI of a BASIC source. The first takes a first line and a step too, if it is given them.
pub const COMMANDS: [(&str, &str, Numbering); 2] = [
    ("zxforge.lsp.renumber", "Renumber the lines in tens", Numbering::Steps(10, 10)),
    ("zxforge.lsp.labels", "Turn line numbers into labels", Numbering::Labels),
];

pub fn initialize_result() -> Value {
    json!({
        "serverInfo": { "name": "zxforge", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {
                "openClose": true,
                "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
                "save": true,
            },
            "hoverProvider": true,
            "completionProvider": { "triggerCharacters": ["@", ".", "#", "/", "\"", "<", "{"] },
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "renameProvider": { "prepareProvider": true },
            "foldingRangeProvider": true,
            "inlayHintProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix", "refactor.rewrite"] },
            "executeCommandProvider": { "commands": COMMANDS.map(|(name, ..)| name) },
            "semanticTokensProvider": {
                "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": ["readonly"] },
                "full": true,
            },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        },
    })
}

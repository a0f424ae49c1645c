//! The loop: takes all that has arrived, answers it, and then says what is wrong with the texts.

use crate::documents::{Documents, file_path};
use crate::{Error, capabilities, convert};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types as lsp;
use lsp_types::notification::{self as told, Notification as _};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use zxforge_ide::Workspace;
use zxforge_source::Files;

pub struct Server<'a> {
    connection: &'a Connection,
    pub workspace: Workspace<'a>,
    pub documents: Documents,
    folders: Vec<PathBuf>,
    /// The client's capabilities.
    client: Value,
    /// What the client shows for each file that has any problems.
    published: BTreeMap<PathBuf, Vec<lsp::Diagnostic>>,
    /// The files that have changed since then.
    changed: BTreeSet<PathBuf>,
    requests_sent: i32,
}

pub fn run<'a>(connection: &'a Connection, files: impl Files + 'a) -> Result<(), Error> {
    let broken = |error: lsp_server::ProtocolError| {
        if error.channel_is_disconnected() {
            Error::NoShutdown
        } else {
            Error::Protocol(error.to_string())
        }
    };
    let (id, parameters) = connection.initialize_start().map_err(broken)?;
    connection.initialize_finish(id, capabilities::initialize_result()).map_err(broken)?;
    let mut server = Server::new(connection, Workspace::new(files), &parameters);
    let mut is_shut_down = false;
    while let Ok(first) = connection.receiver.recv() {
        // Keys that were typed during the last check are all taken before the next.
        let batch: Vec<_> = [first].into_iter().chain(connection.receiver.try_iter()).collect();
        let cancelled: Vec<_> = batch.iter().filter_map(cancelled_by).collect();
        for message in batch {
            match message {
                Message::Notification(it) if it.method == told::Exit::METHOD => {
                    return is_shut_down.then_some(()).ok_or(Error::NoShutdown);
                }
                Message::Request(it) if is_shut_down => {
                    server.refuse(it.id, ErrorCode::InvalidRequest, "the server is shut down");
                }
                Message::Request(it) if it.method == "shutdown" => {
                    is_shut_down = true;
                    server.send(Response::new_ok(it.id, ()));
                }
                Message::Request(it) if cancelled.contains(&it.id) => {
                    server.refuse(it.id, ErrorCode::RequestCanceled, "cancelled");
                }
                Message::Request(request) => {
                    let id = request.id.clone();
                    match server.survive(|server| server.answer(request)) {
                        Some(response) => server.send(response),
                        None => server.refuse(id, ErrorCode::InternalError, "zxforge has a fault"),
                    }
                }
                Message::Notification(it) => drop(server.survive(|server| server.hear(it))),
                Message::Response(_) => {}
            }
        }
        if !is_shut_down && !server.changed.is_empty() {
            server.survive(Server::publish);
        }
    }
    is_shut_down.then_some(()).ok_or(Error::NoShutdown)
}

fn cancelled_by(message: &Message) -> Option<RequestId> {
    let Message::Notification(it) = message else { return None };
    (it.method == told::Cancel::METHOD)
        .then(|| serde_json::from_value(it.params["id"].clone()).ok())?
}

fn parameters<N: told::Notification>(notification: Notification) -> Option<N::Params> {
    serde_json::from_value(notification.params).ok()
}

impl<'a> Server<'a> {
    fn new(connection: &'a Connection, mut workspace: Workspace<'a>, parameters: &Value) -> Self {
        let listed =
            parameters["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        let uris =
            listed.chain([&parameters["rootUri"]]).filter_map(|it| it.as_str()?.parse().ok());
        let folders =
            Vec::from_iter(uris.filter_map(|uri| file_path(&uri)).collect::<BTreeSet<_>>());
        workspace.set_folders(&folders);
        let (documents, published, changed, requests_sent) = Default::default();
        let client = parameters["capabilities"].clone();
        let mut server = Self {
            connection,
            workspace,
            documents,
            folders,
            client,
            published,
            changed,
            requests_sent,
        };
        if server.client["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
            // A source can include a file of any name.
            let watchers = json!({ "watchers": [{ "globPattern": "**/*" }] });
            let registration = json!({ "id": "files", "method": told::DidChangeWatchedFiles::METHOD, "registerOptions": watchers });
            server.ask("client/registerCapability", json!({ "registrations": [registration] }));
        }
        server
    }

    /// A fault in one answer must not cost the editor its server. The panic has gone to its log.
    fn survive<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| work(self))).inspect_err(|_| self.workspace.refresh()).ok()
    }

    /// If the client has gone, the loop ends at its next turn.
    fn send(&self, message: impl Into<Message>) {
        let _ = self.connection.sender.send(message.into());
    }

    fn refuse(&self, id: RequestId, code: ErrorCode, why: &str) {
        self.send(Response::new_err(id, code as i32, why.into()));
    }

    /// Sends a request whose answer does not matter.
    pub fn ask(&mut self, method: &str, parameters: Value) {
        self.requests_sent += 1;
        self.send(Request::new(self.requests_sent.into(), method.into(), parameters));
    }

    fn hear(&mut self, notification: Notification) -> Option<()> {
        match notification.method.as_str() {
            told::DidOpenTextDocument::METHOD => {
                let document = parameters::<told::DidOpenTextDocument>(notification)?.text_document;
                let path =
                    self.documents.open(document.uri, &document.language_id, document.version);
                self.workspace.set_text(&path, document.text);
                self.changed.insert(path);
            }
            told::DidChangeTextDocument::METHOD => {
                let changes = parameters::<told::DidChangeTextDocument>(notification)?;
                let path = self.documents.path(&changes.text_document.uri);
                self.documents.0.get_mut(&path)?.version = changes.text_document.version;
                for change in changes.content_changes {
                    match change.range {
                        Some(range) => {
                            self.workspace.edit(&path, convert::range_from(range), &change.text);
                        }
                        None => self.workspace.set_text(&path, change.text),
                    }
                }
                self.changed.insert(path);
            }
            // Not every client watches the disk, so this is the moment to look at it again.
            told::DidSaveTextDocument::METHOD => {
                let uri = parameters::<told::DidSaveTextDocument>(notification)?.text_document.uri;
                self.workspace.refresh();
                self.changed.insert(self.documents.path(&uri));
            }
            told::DidCloseTextDocument::METHOD => {
                let path = self.documents.path(
                    &parameters::<told::DidCloseTextDocument>(notification)?.text_document.uri,
                );
                self.workspace.close(&path);
                if self.published.remove(&path).is_some() {
                    self.show(&path, Vec::new());
                }
                self.documents.0.remove(&path);
                self.changed.insert(path);
            }
            told::DidChangeWatchedFiles::METHOD => {
                let changes = parameters::<told::DidChangeWatchedFiles>(notification)?.changes;
                for path in changes.iter().filter_map(|it| file_path(&it.uri)) {
                    self.workspace.changed(&path);
                    self.changed.insert(path);
                }
            }
            told::DidChangeWorkspaceFolders::METHOD => {
                let event = parameters::<told::DidChangeWorkspaceFolders>(notification)?.event;
                self.folders.retain(|folder| {
                    event.removed.iter().all(|it| file_path(&it.uri).as_ref() != Some(folder))
                });
                self.folders.extend(event.added.iter().filter_map(|it| file_path(&it.uri)));
                self.workspace.set_folders(&self.folders);
                self.changed.extend(self.documents.0.keys().cloned());
            }
            _ => {}
        }
        Some(())
    }

    /// The problems of every open document's root, in whatever files they are.
    fn publish(&mut self) {
        let changed = std::mem::take(&mut self.changed);
        let roots: BTreeSet<_> =
            self.documents.0.keys().filter_map(|it| self.workspace.root(it)).collect();
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for problem in roots.iter().flat_map(|root| self.workspace.problems(root)) {
            let diagnostic = self.documents.diagnostic(&problem);
            let own = all.entry(problem.location.path).or_default();
            own.extend((!own.contains(&diagnostic)).then_some(diagnostic));
        }
        let edited = || changed.iter().filter(|path| self.documents.0.contains_key(*path));
        let differing = all
            .keys()
            .chain(self.published.keys())
            .filter(|it| all.get(*it) != self.published.get(*it));
        for path in differing.chain(edited()).collect::<BTreeSet<_>>() {
            self.show(path, all.get(path).cloned().unwrap_or_default());
        }
        self.published = all;
        // A client asks again about the document that it changed, but not about the others.
        if self.documents.0.keys().any(|path| !changed.contains(path)) {
            for feature in ["inlayHint", "semanticTokens"] {
                if self.client["workspace"][feature]["refreshSupport"] == true {
                    self.ask(&format!("workspace/{feature}/refresh"), Value::Null);
                }
            }
        }
    }

    fn show(&self, path: &std::path::Path, diagnostics: Vec<lsp::Diagnostic>) {
        let Some(uri) = self.documents.uri(path) else { return };
        let version = self.documents.0.get(path).map(|it| it.version);
        let parameters = lsp::PublishDiagnosticsParams::new(uri, diagnostics, version);
        self.send(Notification::new(told::PublishDiagnostics::METHOD.into(), parameters));
    }
}

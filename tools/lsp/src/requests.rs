//! One method for each request.

use crate::capabilities::COMMANDS;
use crate::convert;
use crate::server::Server;
use lsp_server::{ErrorCode, Request, Response};
use lsp_types as lsp;
use lsp_types::request::{self as asked, Request as _};
use serde_json::{Value, json};
use std::path::PathBuf;
use zxforge_ide::{Numbering, Position, Refusal};

const MOST_SYMBOLS: usize = 1000;

type Fault = (ErrorCode, String);
type Answer<T> = Result<Option<T>, Fault>;

/// Our own request, with which an editor finds the program to run for a file.
enum Root {}

impl asked::Request for Root {
    type Params = lsp::TextDocumentIdentifier;
    type Result = Option<lsp::Uri>;
    const METHOD: &'static str = "zxforge/root";
}

fn refused(refusal: Refusal) -> Fault {
    let place = refusal.location.map(|it| {
        format!(
            " ({}, line {})",
            it.path.file_name().unwrap_or_default().display(),
            it.range.start.line + 1
        )
    });
    (ErrorCode::RequestFailed, refusal.message + &place.unwrap_or_default())
}

#[expect(clippy::needless_pass_by_value, clippy::unnecessary_wraps, reason = "all have one shape")]
impl Server<'_> {
    pub fn answer(&mut self, request: Request) -> Response {
        match request.method.as_str() {
            asked::HoverRequest::METHOD => self.on::<asked::HoverRequest>(request, Self::hover),
            asked::Completion::METHOD => self.on::<asked::Completion>(request, Self::completions),
            asked::GotoDefinition::METHOD => {
                self.on::<asked::GotoDefinition>(request, Self::definitions)
            }
            asked::References::METHOD => self.on::<asked::References>(request, Self::references),
            asked::DocumentHighlightRequest::METHOD => {
                self.on::<asked::DocumentHighlightRequest>(request, Self::highlights)
            }
            asked::PrepareRenameRequest::METHOD => {
                self.on::<asked::PrepareRenameRequest>(request, Self::name_to_rename)
            }
            asked::Rename::METHOD => self.on::<asked::Rename>(request, Self::rename),
            asked::DocumentSymbolRequest::METHOD => {
                self.on::<asked::DocumentSymbolRequest>(request, Self::outline)
            }
            asked::WorkspaceSymbolRequest::METHOD => {
                self.on::<asked::WorkspaceSymbolRequest>(request, Self::search)
            }
            asked::FoldingRangeRequest::METHOD => {
                self.on::<asked::FoldingRangeRequest>(request, Self::folds)
            }
            asked::SemanticTokensFullRequest::METHOD => {
                self.on::<asked::SemanticTokensFullRequest>(request, Self::colours)
            }
            asked::InlayHintRequest::METHOD => {
                self.on::<asked::InlayHintRequest>(request, Self::hints)
            }
            asked::CodeActionRequest::METHOD => {
                self.on::<asked::CodeActionRequest>(request, Self::actions)
            }
            asked::ExecuteCommand::METHOD => {
                self.on::<asked::ExecuteCommand>(request, Self::command)
            }
            Root::METHOD => self.on::<Root>(request, Self::root),
            other => Response::new_err(
                request.id,
                ErrorCode::MethodNotFound as i32,
                format!("`{other}` is not known"),
            ),
        }
    }

    fn on<R: asked::Request>(
        &mut self,
        request: Request,
        method: fn(&mut Self, R::Params) -> Result<R::Result, Fault>,
    ) -> Response {
        let parameters = serde_json::from_value(request.params)
            .map_err(|it| (ErrorCode::InvalidParams, it.to_string()));
        match parameters.and_then(|it| method(self, it)) {
            Ok(result) => Response::new_ok(request.id, result),
            Err((code, why)) => Response::new_err(request.id, code as i32, why),
        }
    }

    fn place(&self, at: &lsp::TextDocumentPositionParams) -> (PathBuf, Position) {
        (self.documents.path(&at.text_document.uri), convert::position_from(at.position))
    }

    fn root(&mut self, asked: lsp::TextDocumentIdentifier) -> Answer<lsp::Uri> {
        let root = self.workspace.root(&self.documents.path(&asked.uri));
        Ok(root.and_then(|path| self.documents.uri(&path)))
    }

    fn hover(&mut self, asked: lsp::HoverParams) -> Answer<lsp::Hover> {
        let (path, at) = self.place(&asked.text_document_position_params);
        Ok(self.workspace.hover(&path, at).map(|it| lsp::Hover {
            contents: lsp::HoverContents::Markup(convert::markdown(it.markdown)),
            range: Some(convert::range(it.range)),
        }))
    }

    fn completions(&mut self, asked: lsp::CompletionParams) -> Answer<lsp::CompletionResponse> {
        let (path, at) = self.place(&asked.text_document_position);
        let offer = self.workspace.completions(&path, at);
        let items = offer.items.into_iter().enumerate();
        let items = items.map(|(rank, item)| convert::completion(item, rank, offer.range));
        Ok(Some(items.collect::<Vec<_>>().into()))
    }

    fn definitions(
        &mut self,
        asked: lsp::GotoDefinitionParams,
    ) -> Answer<lsp::GotoDefinitionResponse> {
        let (path, at) = self.place(&asked.text_document_position_params);
        let found = self.workspace.definitions(&path, at);
        Ok(Some(
            found.iter().filter_map(|it| self.documents.location(it)).collect::<Vec<_>>().into(),
        ))
    }

    fn references(&mut self, asked: lsp::ReferenceParams) -> Answer<Vec<lsp::Location>> {
        let (path, at) = self.place(&asked.text_document_position);
        let mut found = self.workspace.references(&path, at);
        found.retain(|it| asked.context.include_declaration || !it.is_definition);
        Ok(Some(found.iter().filter_map(|it| self.documents.location(&it.location)).collect()))
    }

    fn highlights(
        &mut self,
        asked: lsp::DocumentHighlightParams,
    ) -> Answer<Vec<lsp::DocumentHighlight>> {
        use lsp::DocumentHighlightKind as Kind;
        let (path, at) = self.place(&asked.text_document_position_params);
        let found =
            self.workspace.highlights(&path, at).into_iter().map(|it| lsp::DocumentHighlight {
                range: convert::range(it.location.range),
                kind: Some(if it.is_definition { Kind::WRITE } else { Kind::READ }),
            });
        Ok(Some(found.collect()))
    }

    fn name_to_rename(
        &mut self,
        asked: lsp::TextDocumentPositionParams,
    ) -> Answer<lsp::PrepareRenameResponse> {
        let (path, at) = self.place(&asked);
        let range = self.workspace.name_to_rename(&path, at).map_err(refused)?;
        Ok(Some(lsp::PrepareRenameResponse::Range(convert::range(range))))
    }

    fn rename(&mut self, asked: lsp::RenameParams) -> Answer<lsp::WorkspaceEdit> {
        let (path, at) = self.place(&asked.text_document_position);
        // Edits of files that are not open must fit what is on the disk now.
        self.workspace.refresh();
        let edits = self.workspace.rename(&path, at, &asked.new_name).map_err(refused)?;
        Ok(Some(self.documents.workspace_edit(edits)))
    }

    fn outline(&mut self, asked: lsp::DocumentSymbolParams) -> Answer<lsp::DocumentSymbolResponse> {
        let headings = self.workspace.outline(&self.documents.path(&asked.text_document.uri));
        Ok(Some(headings.into_iter().map(convert::symbol).collect::<Vec<_>>().into()))
    }

    fn search(
        &mut self,
        asked: lsp::WorkspaceSymbolParams,
    ) -> Answer<lsp::WorkspaceSymbolResponse> {
        let open: Vec<_> = self.documents.0.keys().map(PathBuf::as_path).collect();
        let found = self.workspace.search(&open, &asked.query).into_iter().filter_map(
            |(name, kind, location)| {
                let location = lsp::OneOf::Left(self.documents.location(&location)?);
                Some(lsp::WorkspaceSymbol {
                    name,
                    kind: convert::symbol_kind(kind),
                    tags: None,
                    container_name: None,
                    location,
                    data: None,
                })
            },
        );
        Ok(Some(lsp::WorkspaceSymbolResponse::Nested(found.take(MOST_SYMBOLS).collect())))
    }

    fn folds(&mut self, asked: lsp::FoldingRangeParams) -> Answer<Vec<lsp::FoldingRange>> {
        let folds = self.workspace.folds(&self.documents.path(&asked.text_document.uri));
        let folds = folds.into_iter().map(|it| lsp::FoldingRange {
            start_line: it.first,
            end_line: it.last,
            kind: it.is_comment.then_some(lsp::FoldingRangeKind::Comment),
            ..Default::default()
        });
        Ok(Some(folds.collect()))
    }

    fn colours(&mut self, asked: lsp::SemanticTokensParams) -> Answer<lsp::SemanticTokensResult> {
        let parts = self.workspace.colours(&self.documents.path(&asked.text_document.uri));
        Ok(Some(
            lsp::SemanticTokens { result_id: None, data: convert::semantic_tokens(&parts) }.into(),
        ))
    }

    fn hints(&mut self, asked: lsp::InlayHintParams) -> Answer<Vec<lsp::InlayHint>> {
        let (range, hints) = (
            convert::range_from(asked.range),
            self.workspace.hints(&self.documents.path(&asked.text_document.uri)),
        );
        let hints = hints
            .into_iter()
            .filter(|it| (range.start..=range.end).contains(&it.position))
            .map(|it| lsp::InlayHint {
                position: convert::position(it.position),
                label: it.text.into(),
                padding_left: Some(it.is_after),
                padding_right: Some(!it.is_after),
                kind: None,
                text_edits: None,
                tooltip: None,
                data: None,
            });
        Ok(Some(hints.collect()))
    }

    fn actions(&mut self, asked: lsp::CodeActionParams) -> Answer<lsp::CodeActionResponse> {
        let (uri, range) = (asked.text_document.uri, convert::range_from(asked.range));
        let (path, mut actions) = (self.documents.path(&uri), Vec::new());
        let problems = self.workspace.problems(&path);
        for problem in problems
            .iter()
            .filter(|it| it.location.path == path && it.location.range.touches(range))
        {
            actions.extend(problem.fixes.iter().map(|fix| lsp::CodeAction {
                title: fix.title.clone(),
                kind: Some(lsp::CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![self.documents.diagnostic(problem)]),
                edit: Some(self.documents.workspace_edit([fix.edit.clone()])),
                is_preferred: Some(true),
                ..Default::default()
            }));
        }
        // Offered everywhere, they would light the editor's bulb on every line.
        let is_asked_for =
            asked.context.trigger_kind != Some(lsp::CodeActionTriggerKind::AUTOMATIC);
        if is_asked_for && self.workspace.has_line_numbers(&path) {
            actions.extend(COMMANDS.map(|(name, title, _)| lsp::CodeAction {
                title: title.into(),
                kind: Some(lsp::CodeActionKind::REFACTOR_REWRITE),
                command: Some(lsp::Command::new(title.into(), name.into(), Some(vec![json!(uri)]))),
                ..Default::default()
            }));
        }
        let is_among = |only: &Vec<lsp::CodeActionKind>, kind: &lsp::CodeActionKind| {
            only.iter().any(|it| kind.as_str().starts_with(it.as_str()))
        };
        actions.retain(|it| {
            asked
                .context
                .only
                .as_ref()
                .zip(it.kind.as_ref())
                .is_none_or(|(only, kind)| is_among(only, kind))
        });
        Ok(Some(actions.into_iter().map(Into::into).collect()))
    }

    fn command(&mut self, asked: lsp::ExecuteCommandParams) -> Answer<Value> {
        let invalid = || {
            (
                ErrorCode::InvalidParams,
                format!("`{}` is not a command with those arguments", asked.command),
            )
        };
        let (_, title, usual) =
            COMMANDS.into_iter().find(|it| it.0 == asked.command).ok_or_else(invalid)?;
        let number = |it: &Value| it.as_u64().and_then(|it| it.try_into().ok()).ok_or_else(invalid);
        let (uri, numbering) = match (&asked.arguments[..], usual) {
            ([uri], _) => (uri, usual),
            ([uri, first, step], Numbering::Steps(..)) => {
                (uri, Numbering::Steps(number(first)?, number(step)?))
            }
            _ => return Err(invalid()),
        };
        let path =
            self.documents.path(&uri.as_str().and_then(|it| it.parse().ok()).ok_or_else(invalid)?);
        self.workspace.refresh();
        let edits = self.workspace.renumber(&path, numbering).map_err(refused)?;
        self.ask(
            asked::ApplyWorkspaceEdit::METHOD,
            json!({ "label": title, "edit": self.documents.workspace_edit(edits) }),
        );
        Ok(None)
    }
}

//! Between the library's types and the protocol's.

use crate::documents::Documents;
use lsp_types as lsp;
use std::collections::HashMap;
use zxforge_ide::{
    Colour, Coloured, Completion, Edit, Heading, Location, NameKind, Position, Problem, Range,
};
use zxforge_source::Severity;

pub const TOKEN_TYPES: [&str; 12] = [
    "comment",
    "string",
    "number",
    "keyword",
    "macro",
    "type",
    "function",
    "variable",
    "parameter",
    "struct",
    "property",
    "namespace",
];

pub fn position_from(position: lsp::Position) -> Position {
    Position::new(position.line, position.character)
}

pub fn range_from(range: lsp::Range) -> Range {
    Range::new(position_from(range.start), position_from(range.end))
}

pub fn position(position: Position) -> lsp::Position {
    lsp::Position::new(position.line, position.column)
}

pub fn range(range: Range) -> lsp::Range {
    lsp::Range::new(position(range.start), position(range.end))
}

pub fn markdown(value: String) -> lsp::MarkupContent {
    lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value }
}

impl Documents {
    pub fn location(&self, location: &Location) -> Option<lsp::Location> {
        Some(lsp::Location::new(self.uri(&location.path)?, range(location.range)))
    }

    pub fn diagnostic(&self, problem: &Problem) -> lsp::Diagnostic {
        let related = problem.related.iter().filter_map(|(location, message)| {
            Some(lsp::DiagnosticRelatedInformation {
                location: self.location(location)?,
                message: message.clone(),
            })
        });
        let hint = problem.hint.as_ref().map(|hint| format!("\nhelp: {hint}")).unwrap_or_default();
        lsp::Diagnostic {
            range: range(problem.location.range),
            severity: Some(match problem.severity {
                Severity::Error => lsp::DiagnosticSeverity::ERROR,
                Severity::Warning => lsp::DiagnosticSeverity::WARNING,
                Severity::Note => lsp::DiagnosticSeverity::INFORMATION,
            }),
            source: Some("zxforge".into()),
            message: problem.message.clone() + &hint,
            related_information: Some(related.collect()).filter(|it: &Vec<_>| !it.is_empty()),
            ..Default::default()
        }
    }

    pub fn workspace_edit(&self, edits: impl IntoIterator<Item = Edit>) -> lsp::WorkspaceEdit {
        let mut changes = HashMap::<_, Vec<_>>::new();
        for edit in edits {
            let Some(location) = self.location(&edit.location) else { continue };
            changes
                .entry(location.uri)
                .or_default()
                .push(lsp::TextEdit::new(location.range, edit.text));
        }
        lsp::WorkspaceEdit::new(changes)
    }
}

/// A client puts those that match equally well in the order of their `rank`.
pub fn completion(item: Completion, rank: usize, typed: Range) -> lsp::CompletionItem {
    lsp::CompletionItem {
        text_edit: Some(lsp::TextEdit::new(range(typed), item.text.clone()).into()),
        label: item.text,
        sort_text: Some(format!("{rank:06}")),
        kind: Some(kinds(item.kind).1),
        detail: item.detail,
        documentation: item.meaning.map(|it| lsp::Documentation::MarkupContent(markdown(it))),
        ..Default::default()
    }
}

#[expect(deprecated, reason = "the field that is must still be given")]
pub fn symbol(heading: Heading) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        name: heading.title,
        detail: heading.detail,
        kind: symbol_kind(heading.kind),
        tags: None,
        deprecated: None,
        range: range(heading.range),
        selection_range: range(heading.title_range),
        children: Some(heading.children.into_iter().map(symbol).collect()),
    }
}

pub fn symbol_kind(kind: NameKind) -> lsp::SymbolKind {
    kinds(kind).0
}

pub fn semantic_tokens(parts: &[Coloured]) -> Vec<lsp::SemanticToken> {
    let mut previous = Position::default();
    let token = |part: &Coloured| {
        let name = match part.colour {
            Colour::Comment => "comment",
            Colour::Text => "string",
            Colour::Number => "number",
            Colour::Register => "type",
            Colour::Name(kind) => kinds(kind).2,
            _ => "macro",
        };
        let from = std::mem::replace(&mut previous, part.start);
        lsp::SemanticToken {
            delta_line: part.start.line - from.line,
            delta_start: part.start.column
                - if part.start.line == from.line { from.column } else { 0 },
            length: part.length,
            token_type: TOKEN_TYPES.iter().position(|&it| it == name).unwrap_or_default() as u32,
            token_modifiers_bitset: (part.colour == Colour::Name(NameKind::Constant)).into(),
        }
    };
    parts.iter().map(token).collect()
}

/// What a name is in an outline, in a list of completions, and among the token types.
fn kinds(kind: NameKind) -> (lsp::SymbolKind, lsp::CompletionItemKind, &'static str) {
    use lsp::{CompletionItemKind as Item, SymbolKind as Symbol};
    match kind {
        NameKind::Label | NameKind::Line | NameKind::Function => {
            (Symbol::FUNCTION, Item::FUNCTION, "function")
        }
        NameKind::Constant => (Symbol::CONSTANT, Item::CONSTANT, "variable"),
        NameKind::Array => (Symbol::ARRAY, Item::VARIABLE, "variable"),
        NameKind::Parameter => (Symbol::VARIABLE, Item::VARIABLE, "parameter"),
        NameKind::Macro | NameKind::Test => (Symbol::METHOD, Item::METHOD, "macro"),
        NameKind::Structure => (Symbol::STRUCT, Item::STRUCT, "struct"),
        NameKind::Field => (Symbol::FIELD, Item::FIELD, "property"),
        NameKind::Module | NameKind::Table => (Symbol::MODULE, Item::MODULE, "namespace"),
        NameKind::Keyword => (Symbol::KEY, Item::KEYWORD, "keyword"),
        NameKind::File => (Symbol::FILE, Item::FILE, "string"),
        _ => (Symbol::VARIABLE, Item::VARIABLE, "variable"),
    }
}

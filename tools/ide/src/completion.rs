//! What could be typed at a place.

use crate::position::holds;
use crate::recipe::{self, Shape};
use crate::sections::Section;
use crate::unit::{Name, Program, Reading, Unit};
use crate::{Colour, NameKind, Position, Range, Workspace, reference};
use std::collections::BTreeSet;
use std::path::Path;
use zxforge_asm::Assembly;
use zxforge_basic::syntax::Keyword;
use zxforge_model::Computer;
use zxforge_script::{Script, WordKind};
use zxforge_source::{FileId, Files, Span, beside};

/// All that fits a place. The host filters it by what has been typed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// What has been typed of the word, which the chosen one replaces.
    pub range: Range,
    /// The words.
    pub items: Vec<Completion>,
}

/// One word that fits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word.
    pub text: String,
    /// What it is.
    pub kind: NameKind,
    /// Its syntax or its value.
    pub detail: Option<String>,
    /// What it means, in Markdown.
    pub meaning: Option<String>,
}

const REGISTERS: &str = "a b c d e h l i r af bc de hl sp ix iy ixh ixl iyh iyl nz z nc po pe p m";
const COLOURS: [Keyword; 6] = [
    Keyword::Ink,
    Keyword::Paper,
    Keyword::Flash,
    Keyword::Bright,
    Keyword::Inverse,
    Keyword::Over,
];

/// Where the caret is.
struct Caret<'u> {
    unit: &'u Unit,
    files: &'u dyn Files,
    file: FileId,
    offset: u32,
    /// Its line, as far as itself.
    before: &'u str,
}

/// What has been typed of a word, and the words that fit.
type Offer<'u> = (&'u str, Vec<Completion>);

impl Workspace<'_> {
    /// What could be typed at a position.
    pub fn completions(&mut self, path: &Path, at: Position) -> Completions {
        let Some((unit, file, offset)) = self.find_at(path, at) else {
            return Completions::default();
        };
        let (source, files) = (&unit.sources[file], self.overlay());
        let before = &source.text[source.line_range(offset).start..offset as usize];
        let caret = Caret { unit: &unit, files: &files, file, offset, before };
        let is_in_comment =
            unit.comments(file).iter().any(|it| it.start < offset && offset <= it.end);
        let (typed, mut items) = match unit.reading(file) {
            // A directive is a comment until it is whole.
            Some(Reading::Basic(_)) if before.trim_start().starts_with('#') => caret.directive(),
            _ if is_in_comment => return Completions::default(),
            Some(Reading::Basic(program)) => caret.basic(program),
            Some(Reading::Code(assembly)) => caret.code(assembly),
            Some(Reading::Script) => caret.script(),
            _ => caret.recipe(),
        };
        let mut seen = BTreeSet::new();
        items.retain(|item| seen.insert(item.text.clone()));
        let span = Span { file, start: offset - typed.len() as u32, end: offset };
        Completions { range: Range::of(&unit.sources, span), items }
    }
}

impl Completion {
    fn new(text: impl Into<String>, kind: NameKind) -> Self {
        Self { text: text.into(), kind, detail: None, meaning: None }
    }

    fn keyword(text: impl Into<String>, entry: Option<reference::Entry>) -> Self {
        let (detail, meaning) = entry.map(|it| (it.syntax.into(), it.meaning.into())).unzip();
        Self { detail, meaning, ..Self::new(text, NameKind::Keyword) }
    }
}

impl<'u> Caret<'u> {
    /// What has been typed of a word that has letters, digits and these marks.
    fn word(&self, marks: &str) -> &'u str {
        let lead =
            self.before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || marks.contains(c));
        &self.before[lead.len()..]
    }

    fn lead(&self, word: &str) -> &'u str {
        &self.before[..self.before.len() - word.len()]
    }

    fn name(&self, name: &Name, text: impl Into<String>) -> Completion {
        Completion { detail: self.unit.value_text(name), ..Completion::new(text, name.kind) }
    }

    /// Its names, but for one whose only place is the word being typed.
    fn names(&self) -> impl Iterator<Item = &'u Name> {
        let is_here = |span| holds(span, self.file, self.offset);
        self.unit.names.iter().filter(move |name| !name.spans().all(is_here))
    }

    /// The labels, constants and symbols that BASIC and scripts can use.
    fn values(&self, sign: &str, program: Option<FileId>) -> Vec<Completion> {
        let is_seen = |it: &&Name| {
            it.value.is_some()
                && (it.program.is_none() || program.is_none() || it.program == program)
        };
        self.names().filter(is_seen).map(|it| self.name(it, format!("{sign}{}", it.full))).collect()
    }

    fn variables(&self, program: Option<FileId>) -> impl Iterator<Item = Completion> {
        let is_seen =
            move |it: &&Name| it.program.is_some() && (program.is_none() || it.program == program);
        let variables = self
            .names()
            .filter(is_seen)
            .filter(|it| matches!(it.kind, NameKind::Variable | NameKind::Array));
        variables.map(|it| self.name(it, &it.full))
    }

    /// The entries of the folder that the name being typed has got to.
    fn files(&self) -> Offer<'u> {
        let typed = self.word("_-./");
        let (folder, name) = typed.rsplit_once('/').unwrap_or(("", typed));
        let entries = self.files.list(&beside(&self.unit.sources[self.file].path, folder));
        let names = entries
            .iter()
            .filter_map(|it| it.file_name()?.to_str())
            .filter(|it| !it.starts_with('.'));
        (name, names.map(|it| Completion::new(it, NameKind::File)).collect())
    }

    fn choices(&self, choices: &str) -> Offer<'u> {
        (
            self.word("_"),
            choices.split_whitespace().map(|it| Completion::new(it, NameKind::Constant)).collect(),
        )
    }

    fn directive(&self) -> Offer<'u> {
        let Some((name, _)) = self.before.trim_start()[1..].split_once(' ') else {
            let directive = |name| Completion::keyword(name, reference::basic_directive(name));
            return (self.word(""), zxforge_basic::directives().map(directive).collect());
        };
        match name {
            "include" => self.files(),
            "autostart" => (
                self.word("@_"),
                self.values("@", Some(self.file))
                    .into_iter()
                    .filter(|it| it.kind == NameKind::Label)
                    .collect(),
            ),
            _ => self.choices(&reference::choices(name)),
        }
    }

    fn basic(&self, program: &Program) -> Offer<'u> {
        let word = self.word("@_.$");
        if let Some(at) = word.rfind('@') {
            return (&word[at..], self.values("@", Some(program.file)));
        }
        let word = self.word("$").trim_start_matches(|c: char| c.is_ascii_digit());
        let lead = self.lead(word).trim_end().to_ascii_uppercase();
        let colour =
            self.offset.checked_sub(1).and_then(|at| self.unit.paint(self.file)[at as usize]);
        if lead.matches('"').count() % 2 == 1
            || colour == Some(Colour::Comment)
            || lead.ends_with("REM")
        {
            return (word, Vec::new());
        }
        let source = &self.unit.sources[self.file];
        let is_continued =
            source.text[..self.offset as usize - self.before.len()].trim_end().ends_with('\\');
        let is_first =
            lead.chars().all(|c| c.is_ascii_digit() || c.is_whitespace()) && !is_continued;
        let is_at_start = is_first || lead.ends_with(':') || lead.ends_with("THEN");
        let computer = program.analysis.tree.computer();
        let fits = |it: Keyword| it.is_command() == is_at_start || COLOURS.contains(&it);
        let keywords = zxforge_basic::keywords(computer)
            .filter(|&(it, spelling)| fits(it) && spelling.starts_with(char::is_alphabetic));
        let mut items: Vec<_> = keywords
            .map(|(it, spelling)| Completion::keyword(spelling, reference::keyword(it, computer)))
            .collect();
        if !is_at_start {
            items.extend(self.variables(Some(program.file)));
            let own = self.names().filter(|it| it.program == Some(program.file));
            items.extend(own.filter_map(|it| match it.kind {
                NameKind::Function => Some(self.name(it, format!("FN {}", it.full))),
                NameKind::Label | NameKind::Constant => {
                    Some(self.name(it, format!("@{}", it.full)))
                }
                _ => None,
            }));
        }
        (word, items)
    }

    fn code(&self, assembly: &Assembly) -> Offer<'u> {
        let word = self.word("_.");
        let lead = self.lead(word);
        let earlier = zxforge_asm::words(self.file, lead, assembly.dialect);
        let is_keyword = |it: &&zxforge_asm::Word| reference::is_keyword(it.kind);
        let statement = lead.rfind(':').map_or(0, |at| at as u32 + 1);
        let mut earlier = earlier.iter().filter(|it| it.span.start >= statement);
        let has_operation = earlier.clone().any(|it| it.span.start > 0 || is_keyword(&it));
        let operation =
            earlier.find(is_keyword).map(|it| lead[it.span.range()].to_ascii_lowercase());
        if operation
            .as_ref()
            .is_some_and(|it| it.trim_start_matches(['.', '#']).starts_with("inc") && it != "inc")
        {
            let machines = Computer::ALL.iter().map(|it| it.id()).collect::<Vec<_>>().join(" ");
            return if lead.ends_with('<') {
                self.choices(&(machines + " machine zx0"))
            } else {
                self.files()
            };
        } else if lead.matches('"').count() % 2 == 1 {
            return (word, Vec::new());
        }
        let own = self.names().filter(|it| {
            it.program.is_none() && !it.full.starts_with(|c: char| c.is_ascii_digit())
        });
        let is_operation = |it: &&Name| matches!(it.kind, NameKind::Macro | NameKind::Structure);
        if !has_operation {
            let keywords = zxforge_asm::keywords()
                .map(|(name, _)| Completion::keyword(name, reference::operation(name)));
            return (
                word,
                keywords
                    .chain(own.filter(is_operation).map(|it| self.name(it, &it.full)))
                    .collect(),
            );
        }
        let sections = self.unit.sections(self.file);
        let above = || sections.iter().rev().filter(|it| it.extent.start <= self.offset);
        let label = above().find(|it| it.kind == NameKind::Label && !it.title.starts_with('.'));
        let around =
            |kind| above().filter(move |it| it.kind == kind && self.offset <= it.extent.end);
        let full = |section: &Section| Some(self.unit.names[section.name?].full.as_str());
        let items = own.filter_map(|name| {
            if name.kind == NameKind::Parameter {
                let declared = name.definitions.first()?;
                around(NameKind::Macro)
                    .find(|it| holds(it.extent, declared.file, declared.start))?;
            }
            let local = label
                .and_then(full)
                .and_then(|it| name.full.strip_prefix(it))
                .filter(|it| it.starts_with('.'));
            let in_module = || {
                around(NameKind::Module)
                    .filter_map(full)
                    .find_map(|it| name.full.strip_prefix(it)?.strip_prefix('.'))
            };
            Some(self.name(name, local.or_else(in_module).unwrap_or(&name.full)))
        });
        (word, items.chain(REGISTERS.split(' ').map(|it| Completion::keyword(it, None))).collect())
    }

    fn script(&self) -> Offer<'u> {
        let path = self.word("_-./");
        if Script::sequel(self.lead(path).trim_end_matches('"')).kinds.contains(&WordKind::File) {
            return self.files();
        }
        let word = self.word("_.@$-");
        // A hyphen is a part of a keyword, and a minus after a name.
        let is_keyword = |it: &String| it.starts_with(word);
        let is_hyphened = Script::sequel(self.lead(word)).keywords.iter().any(is_keyword);
        let word = if is_hyphened { word } else { self.word("_.@$") };
        let sequel = Script::sequel(self.lead(word));
        let is_first = self.lead(word).trim().is_empty();
        let keyword =
            |it: &String| Completion::keyword(it, reference::step(it).filter(|_| is_first));
        let mut items: Vec<_> = sequel.keywords.iter().map(keyword).collect();
        if sequel.kinds.contains(&WordKind::Name) {
            items.extend(self.values(if word.starts_with('@') { "@" } else { "" }, None));
        }
        if sequel.kinds.contains(&WordKind::Variable) {
            items.extend(self.variables(None));
        }
        (word, items)
    }

    fn recipe(&self) -> Offer<'u> {
        // With one more letter there is always a word at the caret.
        let text = format!("{}x", &self.unit.sources[self.file].text[..self.offset as usize]);
        let Some(last) = recipe::words(self.file, &text).pop() else { return ("", Vec::new()) };
        match last.shape {
            Shape::Header => self.choices(reference::TABLES),
            Shape::Key => {
                let key = |(name, entry)| Completion {
                    kind: NameKind::Field,
                    ..Completion::keyword(name, Some(entry))
                };
                (self.word("_"), reference::keys(last.table_name).map(key).collect())
            }
            _ if last.is_file() => self.files(),
            Shape::Text if last.key == "autostart" => (self.word("@_."), self.values("@", None)),
            Shape::Text if last.key == "entry" => (self.word("_."), self.values("", None)),
            Shape::Text => self.choices(&reference::choices(last.key)),
            Shape::Bare | Shape::Comment => ("", Vec::new()),
        }
    }
}

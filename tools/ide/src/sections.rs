//! The stretches of a file: its comments, its blocks, and the text that belongs to each name.

use crate::unit::{Mention, Reading, Unit};
use crate::{NameKind, recipe};
use std::rc::Rc;
use zxforge_asm::{Word, WordKind};
use zxforge_basic::syntax::{AnnotationKind, Keyword, StatementKind, Tree};
use zxforge_source::{FileId, Span};

/// Something that has a heading in an outline.
pub(crate) struct Section {
    pub title: String,
    pub kind: NameKind,
    /// Its place in the unit's names.
    pub name: Option<usize>,
    pub title_span: Span,
    /// From the start of its first line to the end of its last.
    pub extent: Span,
}

/// How far a section goes, if it is not a block.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    OwnLine,
    /// To the next label of any kind.
    Local,
    /// To the next that is not local.
    Global,
}

impl Unit {
    /// In the order of the text.
    pub fn comments(&self, file: FileId) -> Rc<Vec<Span>> {
        self.comments.get(file, || self.find_comments(file))
    }

    fn find_comments(&self, file: FileId) -> Vec<Span> {
        let text = &self.sources[file].text;
        match self.reading(file) {
            Some(Reading::Basic(program)) => {
                let all = program.analysis.tree.annotations().iter();
                all.filter(|it| it.kind == AnnotationKind::Comment && it.span.file == file)
                    .map(|it| it.span)
                    .collect()
            }
            Some(Reading::Code(assembly)) => {
                let words = self.code_words(file, assembly);
                comments_between(file, text, words.iter().map(|it| it.span), &[";", "//", "/*"])
            }
            Some(Reading::Script) => {
                comments_between(file, text, self.script_words(file).map(|it| it.span), &["#"])
            }
            _ => {
                let words = recipe::words(file, text).into_iter();
                words.filter(|it| it.shape == recipe::Shape::Comment).map(|it| it.span).collect()
            }
        }
    }

    /// From each word that opens a block to the one that closes it, in the order of the first.
    pub fn blocks(&self, file: FileId) -> Vec<Span> {
        let mut blocks = match self.reading(file) {
            Some(Reading::Basic(program)) => loops(&program.analysis.tree, file),
            Some(Reading::Code(assembly)) => {
                let edge = |it: &Word| match it.kind {
                    WordKind::Opener | WordKind::Closer => {
                        Some((it.span, it.kind == WordKind::Opener))
                    }
                    _ => None,
                };
                paired(self.code_words(file, assembly).iter().filter_map(edge))
            }
            Some(Reading::Script) => {
                let repeats = self.steps(file, "repeat").map(|span| (span, true));
                let mut edges: Vec<_> =
                    repeats.chain(self.steps(file, "end").map(|span| (span, false))).collect();
                edges.sort_unstable();
                paired(edges.into_iter())
            }
            _ => Vec::new(),
        };
        blocks.sort_unstable();
        blocks
    }

    /// In the order of the text. Any two are apart, or else one is inside the other.
    pub fn sections(&self, file: FileId) -> Rc<Vec<Section>> {
        self.sections.get(file, || self.find_sections(file))
    }

    fn find_sections(&self, file: FileId) -> Vec<Section> {
        let source = &self.sources[file];
        let mut titled = match self.reading(file) {
            Some(Reading::Basic(program)) => self.basic_titles(file, &program.analysis.tree),
            Some(Reading::Code(_)) => self.code_titles(file),
            Some(Reading::Script) => self.test_titles(file),
            _ => self.table_titles(file),
        };
        titled.retain(|(section, _)| !section.title.trim().is_empty());
        titled.sort_by_key(|(section, _)| section.title_span);
        titled.dedup_by_key(|(section, _)| section.title_span);
        let is_code = matches!(self.reading(file), Some(Reading::Code(_)));
        let (blocks, comments) =
            (if is_code { self.blocks(file) } else { Vec::new() }, self.comments(file));
        let line_of = |offset| Span::new(file, source.line_range(offset));
        let (mut next_global, mut next_local) =
            (source.text.len() as u32, source.text.len() as u32);
        let enclosing = innermost(&blocks, titled.iter().map(|(it, _)| it.title_span.start));
        for ((section, reach), enclosing) in titled.iter_mut().zip(enclosing).rev() {
            let line = line_of(section.title_span.start);
            let opened = blocks
                .get(blocks.partition_point(|it| it.start < line.start))
                .filter(|it| it.start < line.end);
            let is_named_block =
                matches!(section.kind, NameKind::Macro | NameKind::Module | NameKind::Structure);
            let limit = match reach {
                Reach::OwnLine => line.end,
                Reach::Local => next_local,
                Reach::Global => next_global,
            };
            let limit = enclosing.map_or(limit, |block| limit.min(line_of(block.end).start));
            let end = match opened.filter(|_| is_named_block) {
                Some(block) => line_of(block.end).end,
                None => end_of_last_statement(&source.text, &comments, limit),
            };
            section.extent = Span { end: end.max(line.end), ..line };
            if *reach == Reach::Global || is_named_block && opened.is_some() {
                (next_global, next_local) = (line.start, line.start);
            } else if *reach == Reach::Local {
                next_local = line.start;
            }
        }
        titled.into_iter().map(|(section, _)| section).collect()
    }

    fn definitions(&self, file: FileId) -> impl Iterator<Item = &Mention> {
        let is_first = |it: &&Mention| self.names[it.name].definitions.first() == Some(&it.span);
        self.mentions_in(file).iter().filter(|it| it.is_definition).filter(is_first)
    }

    fn titled(&self, mention: &Mention, lead: &str) -> Section {
        let title = format!("{lead}{}", &self.sources[mention.span]);
        Section {
            name: Some(mention.name),
            ..Section::new(title, self.names[mention.name].kind, mention.span)
        }
    }

    fn code_titles(&self, file: FileId) -> Vec<(Section, Reach)> {
        let titles = self.definitions(file).filter_map(|mention| {
            let (name, own) = (&self.names[mention.name], &self.sources[mention.span]);
            let is_dotted = self.sources[file].text[..mention.span.start as usize].ends_with('.');
            let reach = match name.kind {
                NameKind::Parameter => return None,
                NameKind::Label if own.starts_with(|c: char| c.is_ascii_digit()) => return None,
                NameKind::Label if is_dotted || own.starts_with('_') && name.full != own => {
                    Reach::Local
                }
                NameKind::Label => Reach::Global,
                _ => Reach::OwnLine,
            };
            Some((self.titled(mention, if is_dotted { "." } else { "" }), reach))
        });
        titles.collect()
    }

    /// A listing has no labels, so there the subroutines and the remarks serve.
    fn basic_titles(&self, file: FileId, tree: &Tree) -> Vec<(Section, Reach)> {
        let named =
            self.definitions(file).filter_map(|mention| match self.names[mention.name].kind {
                NameKind::Label => Some((self.titled(mention, "@"), Reach::Global)),
                NameKind::Constant => Some((self.titled(mention, "@"), Reach::OwnLine)),
                NameKind::Function => Some((self.titled(mention, "FN "), Reach::OwnLine)),
                _ => None,
            });
        let calls = tree.statements().filter(|it| it.command() == Some(Keyword::GoSub));
        let called: std::collections::BTreeSet<_> =
            calls.filter_map(|it| it.destination()?.constant_word()).collect();
        let numbered = tree.lines().filter_map(|line| {
            let (span, first) =
                (line.number_span().filter(|it| it.file == file)?, line.statements().next()?);
            let remark = first.span().filter(|_| first.command() == Some(Keyword::Rem));
            let remark: Option<String> = remark
                .map(|it| self.sources[it].chars().take_while(|&c| c != '\n').take(60).collect());
            let title = remark.map(|text| format!("{} {text}", line.number()));
            let title = title
                .or_else(|| called.contains(&line.number()).then(|| line.number().to_string()))?;
            Some((Section::new(title, NameKind::Line, span), Reach::Global))
        });
        named.chain(numbered).collect()
    }

    /// The steps of a script that start with a keyword.
    fn steps(&self, file: FileId, keyword: &str) -> impl Iterator<Item = Span> {
        let words =
            self.script_words(file).filter(|it| it.kind == zxforge_script::WordKind::Keyword);
        words.map(|it| it.span).filter(move |&it| self.sources[it].eq_ignore_ascii_case(keyword))
    }

    fn test_titles(&self, file: FileId) -> Vec<(Section, Reach)> {
        let titles = self.steps(file, "test").map(|span| {
            let next = self.script_words(file).find(|it| it.span > span);
            let name = next
                .filter(|it| it.kind == zxforge_script::WordKind::Text)
                .map(|it| self.sources[it.span].trim_matches('"'));
            (
                Section::new(
                    name.filter(|it| !it.trim().is_empty()).unwrap_or("test").into(),
                    NameKind::Test,
                    span,
                ),
                Reach::Global,
            )
        });
        titles.collect()
    }

    fn table_titles(&self, file: FileId) -> Vec<(Section, Reach)> {
        let words = recipe::words(file, &self.sources[file].text);
        let titles = words.iter().filter(|it| it.shape == recipe::Shape::Header).map(|header| {
            let source = words.iter().find(|it| it.table == header.table && it.is_file());
            let title = source
                .map(|it| it.inner().0)
                .filter(|it| !it.trim().is_empty())
                .unwrap_or(header.text);
            (Section::new(title.into(), NameKind::Table, header.span), Reach::Global)
        });
        titles.collect()
    }
}

impl Section {
    fn new(title: String, kind: NameKind, title_span: Span) -> Self {
        Self { title, kind, name: None, title_span, extent: title_span }
    }
}

fn comments_between(
    file: FileId,
    text: &str,
    words: impl Iterator<Item = Span>,
    marks: &[&str],
) -> Vec<Span> {
    let (mut comments, mut done) = (Vec::new(), 0);
    for word in words
        .filter(|it| it.file == file)
        .map(Span::range)
        .chain(std::iter::once(text.len()..text.len()))
    {
        let (mut start, gap) = (done, text.get(done..word.start).unwrap_or_default());
        done = done.max(word.end);
        if gap.trim_ascii_start().is_empty() {
            continue;
        }
        let mut is_in_block = false;
        for row in gap.split('\n') {
            let is_mark = |&at: &usize| {
                marks.iter().any(|it| row.as_bytes()[at..].starts_with(it.as_bytes()))
            };
            let mark = (row.len() - row.trim_start().len()..row.len()).find(is_mark);
            if let Some(at) =
                if is_in_block { row.find(|c: char| !c.is_whitespace()) } else { mark }
            {
                is_in_block = (is_in_block || row[at..].starts_with("/*")) && !row.contains("*/");
                comments.push(Span::new(file, start + at..start + row.trim_end().len()));
            }
            start += row.len() + 1;
        }
    }
    comments
}

/// Each edge is `true` if it opens a block.
fn paired(edges: impl Iterator<Item = (Span, bool)>) -> Vec<Span> {
    let (mut open, mut blocks) = (Vec::new(), Vec::new());
    for (span, opens) in edges {
        if opens {
            open.push(span);
        } else {
            blocks.extend(open.pop().map(|opener| Span { end: span.end, ..opener }));
        }
    }
    blocks
}

fn loops(tree: &Tree, file: FileId) -> Vec<Span> {
    let (mut open, mut loops) = (Vec::<(String, Span)>::new(), Vec::new());
    for statement in tree.statements() {
        let Some(span) = statement.span().filter(|it| it.file == file) else { continue };
        match statement.kind() {
            StatementKind::For { counter, .. } => open.push((counter.key(), span)),
            StatementKind::Next(counter) => {
                if let Some(depth) = open.iter().rposition(|it| it.0 == counter.key()) {
                    loops.push(Span { end: span.end.max(open[depth].1.end), ..open[depth].1 });
                    open.truncate(depth);
                }
            }
            _ => {}
        }
    }
    loops
}

/// For each of some rising offsets, the smallest block that it is in.
fn innermost(blocks: &[Span], offsets: impl Iterator<Item = u32>) -> Vec<Option<Span>> {
    let (mut later, mut open) = (blocks.iter().copied().peekable(), Vec::new());
    let enclosing = offsets.map(|offset| {
        open.extend(std::iter::from_fn(|| later.next_if(|it| it.start < offset)));
        while open.pop_if(|it| it.end <= offset).is_some() {}
        open.last().copied()
    });
    enclosing.collect()
}

/// Blanks and comments before `limit` belong to what follows.
fn end_of_last_statement(text: &str, comments: &[Span], limit: u32) -> u32 {
    let mut end = limit;
    loop {
        end = text[..end as usize].trim_end().len() as u32;
        let last =
            comments.get(comments.partition_point(|it| it.end < end)).filter(|it| it.start < end);
        match last.filter(|it| is_alone(text, **it)) {
            Some(comment) => end = comment.start,
            None => return end,
        }
    }
}

/// Whether only blanks come before something in its line.
pub(crate) fn is_alone(text: &str, span: Span) -> bool {
    let before = text[..span.start as usize].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with('\n')
}

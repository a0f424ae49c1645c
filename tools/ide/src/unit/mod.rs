//! All that can be read from one root, with or without errors.

mod memo;
mod names;

pub use names::NameKind;
pub(crate) use names::{Mention, Name, line_digits};

use crate::overlay::Overlay;
use crate::position::{contains_in_any_case, holds};
use crate::recipe;
use crate::sections::Section;
use memo::Memo;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zxforge_asm::{Assembler, Assembly};
use zxforge_basic::{Analysis, Notation, Options, Surroundings, analyse};
use zxforge_build::{Builder, Ingredient, NoCache, default_origin};
use zxforge_media::Kind;
use zxforge_model::Computer;
use zxforge_project::Project;
use zxforge_script::{Script, WordKind};
use zxforge_source::{Diagnostic, FileId, Files, SourceFile, Sources, Span, beside};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Basic,
    Code,
    Recipe,
    Script,
}

impl Language {
    /// That of a file which nothing else reads.
    pub fn of(path: &Path, contents: &[u8]) -> Option<Self> {
        let kind =
            if contents.is_empty() { Kind::of_name(path)? } else { Kind::of(path, contents) };
        match kind {
            Kind::Basic | Kind::UnknownText => Some(Self::Basic),
            Kind::Assembly | Kind::Include => Some(Self::Code),
            Kind::TestScript => Some(Self::Script),
            // Other tools keep TOML files in a project too.
            Kind::Recipe if kind.has_shape(contents) => Some(Self::Recipe),
            _ => None,
        }
    }
}

/// What a file was first read as a part of.
#[derive(Clone, Copy)]
pub(crate) enum Reading<'u> {
    Basic(&'u Program),
    Code(&'u Assembly),
    Recipe,
    Script,
}

pub(crate) struct Program {
    pub file: FileId,
    pub analysis: Analysis,
    /// The name that `\{CODE name}` can have.
    pub block: Option<String>,
    /// Which of the unit's code is its own, and so hides the names of the rest.
    own_code: Range<usize>,
}

/// How code that asks for `zx0` is assembled.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Packing {
    /// As in a build, which can take seconds.
    #[default]
    Exact,
    /// The names and the files are right, but later addresses are not.
    Rough,
}

#[derive(Default)]
pub(crate) struct Unit {
    pub packing: Packing,
    pub root: PathBuf,
    pub sources: Sources,
    pub reads: BTreeSet<PathBuf>,
    pub computer: Option<Computer>,
    pub programs: Vec<Program>,
    pub code: Vec<Assembly>,
    pub script: Vec<zxforge_script::Word>,
    /// The language of each file, and which program or code it is a part of.
    parts: BTreeMap<FileId, (Language, usize)>,
    pub names: Vec<Name>,
    /// In the order of the text.
    mentions: Vec<Mention>,
    code_words: Memo<zxforge_asm::Word>,
    pub comments: Memo<Span>,
    pub sections: Memo<Section>,
}

impl Unit {
    pub fn read(root: &Path, files: Overlay, packing: Packing) -> Self {
        let mut unit = Self { root: root.to_owned(), packing, ..Self::default() };
        unit.add(root, &files);
        (unit.names, unit.mentions) = names::gather(&unit);
        let may_pack = |(file, source): (FileId, &SourceFile)| {
            matches!(unit.reading(file), Some(Reading::Code(_)))
                && contains_in_any_case(&source.text, "zx0")
        };
        let is_rough = packing == Packing::Rough && unit.sources.iter().any(may_pack);
        let packing = if is_rough { Packing::Rough } else { Packing::Exact };
        Self { reads: files.into_reads(), packing, ..unit }
    }

    pub fn reading(&self, file: FileId) -> Option<Reading<'_>> {
        Some(match *self.parts.get(&file)? {
            (Language::Basic, index) => Reading::Basic(&self.programs[index]),
            (Language::Code, index) => Reading::Code(&self.code[index]),
            (Language::Recipe, _) => Reading::Recipe,
            (Language::Script, _) => Reading::Script,
        })
    }

    pub fn mentions_in(&self, file: FileId) -> &[Mention] {
        let start = self.mentions.partition_point(|it| it.span.file < file);
        &self.mentions[start..self.mentions.partition_point(|it| it.span.file <= file)]
    }

    /// The name that is written at a byte, or ends there, or whose `@` or `.` is there.
    pub fn mention_at(&self, file: FileId, offset: u32) -> Option<&Mention> {
        let at = |offset| {
            let around = self.mentions_in(file).iter().filter(|it| it.span.start < it.span.end);
            around.filter(|it| holds(it.span, file, offset)).min_by_key(|it| {
                (
                    it.span.end == offset,
                    self.names[it.name].is_composed,
                    it.span.end - it.span.start,
                )
            })
        };
        let is_at_sign = self.sources[file].text[offset as usize..].starts_with(['@', '.']);
        is_at_sign.then(|| at(offset + 1)).flatten().or_else(|| at(offset))
    }

    pub fn code_words(&self, file: FileId, assembly: &Assembly) -> Rc<Vec<zxforge_asm::Word>> {
        let read = || zxforge_asm::words(file, &self.sources[file].text, assembly.dialect);
        self.code_words.get(file, read)
    }

    pub fn script_words(&self, file: FileId) -> impl Iterator<Item = zxforge_script::Word> {
        self.script.iter().copied().filter(move |word| word.span.file == file)
    }

    /// The file that a word of a script names.
    pub fn file_named(&self, word: Span) -> PathBuf {
        beside(&self.sources[word.file].path, self.sources[word].trim_matches('"'))
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_basic = self.programs.iter().flat_map(|it| &it.analysis.program.diagnostics);
        let all = of_basic.chain(self.code.iter().flat_map(|it| &it.diagnostics));
        all.filter(|it| it.is_error())
    }

    fn add(&mut self, path: &Path, files: &dyn Files) {
        let Ok(contents) = files.read(path) else { return };
        let is_new = self.sources.find(path).is_none();
        let Some(language) = Language::of(path, &contents).filter(|_| is_new) else { return };
        let file = self.sources.add(path, contents);
        match language {
            Language::Basic => {
                let mut messages = Vec::new();
                let project = Project::new(files, &mut self.sources, &mut messages);
                self.computer = project.computer_of_basic(file).ok();
                self.add_program(file, None, 0..0, &[], files);
            }
            Language::Code => self.add_lone_code(file, files),
            Language::Recipe => self.add_recipe(file, files),
            Language::Script => self.add_script(file, files),
        }
    }

    fn add_script(&mut self, file: FileId, files: &dyn Files) {
        self.script = Script::words(file, &mut self.sources, files);
        self.claim_new_files(Language::Script, 0);
        let named = self.script.iter().filter(|word| word.kind == WordKind::File);
        let mut named: Vec<_> = named.map(|word| self.file_named(word.span)).collect();
        named.retain(|path| {
            !Kind::TestScript.is_name_of(path) && Kind::of_name(path).is_none_or(Kind::is_text)
        });
        for path in named {
            self.add(&path, files);
        }
    }

    fn add_recipe(&mut self, file: FileId, files: &dyn Files) {
        let mut builder = Builder { files, sources: &mut self.sources, cache: &NoCache };
        let (computer, ingredients) =
            builder.ingredients(file).unwrap_or_else(|| self.salvage(file));
        self.computer = Some(computer);
        self.claim_new_files(Language::Recipe, 0);
        // Code comes first, so that BASIC can use its symbols.
        let (mut programs, mut stems) = (Vec::new(), Vec::new());
        for ingredient in ingredients {
            match ingredient {
                Ingredient::Basic(path, notation) => {
                    programs.push((path, notation, self.code.len()));
                }
                Ingredient::Code(path, assembler) => {
                    let Ok(file) = self.sources.load(files, &path) else { continue };
                    stems.push((
                        path.file_stem().unwrap_or_default().to_string_lossy().into(),
                        self.code.len(),
                    ));
                    self.add_code(file, assembler, files);
                }
                _ => {}
            }
        }
        for (index, (path, notation, first)) in programs.iter().enumerate() {
            let end = programs.get(index + 1).map_or(self.code.len(), |next| next.2);
            if let Ok(file) = self.sources.load(files, path) {
                self.add_program(file, *notation, *first..end, &stems, files);
            }
        }
    }

    /// What can be told of a recipe that has errors.
    fn salvage(&self, file: FileId) -> (Computer, Vec<Ingredient>) {
        let source = &self.sources[file];
        let words = recipe::words(file, &source.text);
        let value = |key, table| words.iter().find(|it| it.is_value_of(key) && it.table == table);
        let computer = value("machine", 0).and_then(|it| it.inner().0.parse().ok());
        let computer = computer.unwrap_or(Computer::Zx48);
        let ingredients = words.iter().filter(|word| word.is_file()).filter_map(|word| {
            let (path, mut assembler) =
                (beside(&source.path, word.inner().0), Assembler::default());
            (assembler.model, assembler.ram) = (Some(computer.model()), computer.fixed_ram());
            assembler.origin = default_origin(computer.model());
            assembler.dialect =
                value("dialect", word.table).and_then(|it| it.inner().0.parse().ok());
            match word.key {
                "basic" => Some(Ingredient::Basic(path, None)),
                "code" | "rem" => Some(Ingredient::Code(path, assembler)),
                _ => None,
            }
        });
        (computer, ingredients.collect())
    }

    /// Code with no `org` is at 0, unless it works only where its machine's tapes would put it.
    fn add_lone_code(&mut self, file: FileId, files: &dyn Files) {
        let mut assembler = Assembler::default();
        let first = self.add_code(file, assembler.clone(), files);
        let computer = first.computer();
        if let Some(model) = first.model.filter(|_| first.failed() && first.origin == 0) {
            self.code.pop();
            (assembler.model, assembler.origin) = (Some(model), default_origin(model));
            self.add_code(file, assembler, files);
        }
        self.computer = computer.or(self.computer);
    }

    fn add_code(&mut self, file: FileId, mut assembler: Assembler, files: &dyn Files) -> &Assembly {
        (assembler.references, assembler.packs_roughly) = (true, self.packing == Packing::Rough);
        let assembly = assembler.assemble(file, &mut self.sources, files);
        self.claim_new_files(Language::Code, self.code.len());
        self.code.push_mut(assembly)
    }

    /// `stems` says which code each `\{CODE name}` could stand for.
    fn add_program(
        &mut self,
        file: FileId,
        notation: Option<Notation>,
        own_code: Range<usize>,
        stems: &[(String, usize)],
        files: &dyn Files,
    ) {
        let computer = self.computer.unwrap_or(Computer::Zx48);
        let code = self.code.iter().chain(&self.code[own_code.clone()]);
        let block = stems.iter().find(|(_, index)| *index == own_code.start);
        let options = Options {
            notation,
            symbols: code
                .flat_map(|it| &it.symbols)
                .map(|it| (it.name.clone(), it.value))
                .collect(),
            blocks: block
                .map(|(stem, index)| (stem.clone(), self.code[*index].bytes.clone()))
                .into_iter()
                .collect(),
            ..Options::new(computer.model())
        };
        let mut surroundings = Surroundings::default();
        surroundings.ram = computer.fixed_ram();
        let analysis = analyse(file, &mut self.sources, files, &options, &surroundings);
        self.claim_new_files(Language::Basic, self.programs.len());
        self.programs.push(Program {
            file,
            analysis,
            block: block.map(|it| it.0.clone()),
            own_code,
        });
    }

    fn claim_new_files(&mut self, language: Language, index: usize) {
        let new = self.sources.iter().skip(self.parts.len());
        self.parts.extend(new.map(|(file, _)| (file, (language, index))));
    }
}

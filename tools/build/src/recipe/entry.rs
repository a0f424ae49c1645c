//! One `[[file]]` of a recipe.

use super::fields::{At, Either, Fields};
use super::{Context, Framing, Memory, Residence};
use crate::pages::{PAGE_COUNT, PageFault};
use crate::problem::Problem;
use crate::target::Target;
use crate::{name_codes, name_from_path};
use std::path::PathBuf;
use zxforge_basic::{Notation, Program};
use zxforge_model::{Computer, Model};
use zxforge_source::{Span, beside};
use zxtape::Block;

const KINDS: &[&str] = &["basic", "code", "bytes", "screen", "tape", "text", "silence"];

/// A line's number, or a label.
pub(crate) type LineName = Either<u16, String>;

pub(crate) struct Entry {
    /// The value that says what it is.
    pub span: Span,
    pub content: Content,
    /// In the machine's codes.
    pub name: Vec<u8>,
    /// Whether it may lie where it seems not to fit.
    pub unchecked: bool,
    /// How its bytes are compressed, if they are.
    pub packing: Option<Packing>,
    pub framing: Framing,
    pub memory: Memory,
    pub residence: Option<Residence>,
    /// The page of a 128K that it goes in.
    pub page: Option<u8>,
}

pub(crate) enum Content {
    Basic(BasicSource),
    Code(CodeSource),
    Bytes {
        path: At<PathBuf>,
        address: Option<u16>,
    },
    Screen {
        path: At<PathBuf>,
        /// Whether a PNG's colours may be changed.
        fit: bool,
    },
    /// The blocks of another image.
    Tape(At<PathBuf>),
    Block(Block),
}

/// Bytes or a screen go on tape as ZX0, for the program to unpack.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    /// Where the compressed bytes load.
    pub address: Option<u16>,
}

pub(crate) struct BasicSource {
    pub path: At<PathBuf>,
    pub autostart: Option<At<LineName>>,
    pub notation: Option<Notation>,
    pub rem: Option<CodeSource>,
    pub variables: Option<At<PathBuf>>,
    pub compile: Option<At<bool>>,
    /// The program itself, where the recipe was drafted for one that is tokenized already.
    pub tokenized: Option<Box<Program>>,
}

pub(crate) struct CodeSource {
    pub path: At<PathBuf>,
    pub assembler: zxforge_asm::Assembler,
    pub address: Option<At<u16>>,
    pub limit: Option<At<u16>>,
}

impl Entry {
    pub(super) fn read(fields: &mut Fields, context: Context) -> Option<Self> {
        let mut kinds = KINDS.iter().filter(|kind| fields.has(kind));
        let read = if let (Some(kind), None) = (kinds.next(), kinds.next()) {
            Content::read(kind, fields, context)
        } else {
            fields.refuse(Problem::NoKind(KINDS), fields.span);
            None
        };
        let Some(At { value, span }) = read else {
            fields.give_up();
            return None;
        };
        let (framing, memory) = Default::default();
        let packing = Packing::read(fields, &value);
        let page = value.page(fields, context);
        let mut entry = Self {
            span,
            content: value,
            name: Vec::new(),
            unchecked: false,
            packing,
            framing,
            memory,
            residence: None,
            page,
        };
        if let Some(path) = entry.content.source() {
            entry.name = name_on_tape(fields, context.model, path);
            entry.unchecked = fields.get("unchecked").unwrap_or_default();
            match Target::of(context.model).zx8x.map(|facts| facts.machine) {
                Some(machine) => entry.memory = Memory::read(fields, context, machine),
                None => entry.framing = Framing::read(fields, context),
            }
            if context.model == zxforge_media::cartridge::MODEL {
                entry.residence =
                    Residence::read(fields, matches!(entry.content, Content::Basic(_)));
            }
        }
        Some(entry)
    }
}

impl Content {
    fn read(kind: &'static str, fields: &mut Fields, context: Context) -> Option<At<Self>> {
        if kind == "silence" {
            return Some(fields.at(kind)?.map(|ms| Self::Block(Block::Pause(ms))));
        }
        if kind == "text" {
            let latin1 = |text: String| {
                let codes: Option<Vec<u8>> = text.chars().map(|c| c.try_into().ok()).collect();
                codes.filter(|codes| codes.len() <= u8::MAX.into())
            };
            let text =
                fields.checked(kind, "up to 255 characters of Latin-1, in quotes", latin1)?;
            return Some(At { value: Self::Block(Block::Text(text)), span: fields.span });
        }
        let path = context.file(fields, kind)?;
        let span = path.span;
        let value = match kind {
            "basic" => Self::Basic(BasicSource::read(path, fields, context)),
            "code" => Self::Code(CodeSource::read(path, fields, context)),
            "tape" => Self::Tape(path),
            _ if Target::of(context.model).zx8x.is_some() => {
                fields.refuse(Problem::WrongKind(kind, context.model), span);
                return None;
            }
            "screen" => Self::Screen { path, fit: fields.get("fit").unwrap_or_default() },
            _ => Self::Bytes { path, address: fields.get("address") },
        };
        Some(At { value, span })
    }

    fn page(&self, fields: &mut Fields, context: Context) -> Option<u8> {
        if !matches!(self, Self::Code(_) | Self::Bytes { .. } | Self::Screen { .. }) {
            return None;
        } else if context.computer != Computer::Zx128 && fields.has("page") {
            let span = fields.at::<u8>("page")?.span;
            fields.refuse(PageFault::NoPages(context.computer), span);
            return None;
        }
        let is_page = |page: u8| (page < PAGE_COUNT).then_some(page);
        (context.computer == Computer::Zx128)
            .then(|| fields.checked("page", "from 0 to 7", is_page))?
    }

    /// The file that it is made from, if it is one file on the tape.
    fn source(&self) -> Option<&PathBuf> {
        match self {
            Self::Basic(BasicSource { path, .. })
            | Self::Code(CodeSource { path, .. })
            | Self::Bytes { path, .. }
            | Self::Screen { path, .. } => Some(&path.value),
            Self::Tape(_) | Self::Block(_) => None,
        }
    }
}

impl Packing {
    fn read(fields: &mut Fields, content: &Content) -> Option<Self> {
        let is_zx0 = |name: String| name.eq_ignore_ascii_case("zx0").then_some(());
        let address = match content {
            Content::Bytes { address, .. } => *address,
            Content::Screen { .. } if fields.has("compress") => fields.get("address"),
            Content::Screen { .. } => None,
            _ => return None,
        };
        fields.checked("compress", "`\"zx0\"`", is_zx0).map(|()| Self { address })
    }
}

impl BasicSource {
    fn read(path: At<PathBuf>, fields: &mut Fields, context: Context) -> Self {
        Self {
            path,
            autostart: fields.at("autostart"),
            notation: fields.named("notation"),
            variables: context.file(fields, "variables"),
            compile: fields.at("compile"),
            tokenized: None,
            rem: context.file(fields, "rem").map(|path| CodeSource::read(path, fields, context)),
        }
    }
}

impl CodeSource {
    fn read(path: At<PathBuf>, fields: &mut Fields, context: Context) -> Self {
        let folders = fields.get::<Vec<String>>("includes").unwrap_or_default();
        let defines = fields.pairs::<Either<i64, String>>("defines").into_iter();
        let defines = defines.map(|(name, value)| match value.value {
            Either::First(number) => (name, number.to_string()),
            Either::Second(text) => (name, text),
        });
        let mut assembler = zxforge_asm::Assembler::default();
        assembler.dialect = fields.named("dialect");
        assembler.auto_locals = fields.get("alocal").unwrap_or(false);
        assembler.model = Some(context.model);
        assembler.include_folders =
            folders.iter().map(|folder| beside(context.path, folder)).collect();
        assembler.defines = defines.collect();
        Self { path, assembler, address: fields.at("address"), limit: fields.at("limit") }
    }

    /// What BASIC calls it in `\{CODE name}`.
    pub fn stem(&self) -> String {
        self.path.value.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The name that is given, or else the source's own. A ZX80 has no names.
fn name_on_tape(fields: &mut Fields, model: Model, source: &std::path::Path) -> Vec<u8> {
    let has_names = Target::of(model).zx8x.is_none_or(|facts| facts.has_names);
    let given = has_names.then(|| fields.at::<String>("name")).flatten();
    match given {
        Some(name) => name_codes(model.charset(), &name.value).unwrap_or_else(|error| {
            fields.refuse(error, name.span);
            Vec::new()
        }),
        None => name_from_path(model.charset(), source),
    }
}

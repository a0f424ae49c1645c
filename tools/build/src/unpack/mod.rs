//! Turns an image into a recipe and sources that build the same file.

mod cartridge;
pub(crate) mod draft;
mod spectrum;
mod zx8x;

pub use cartridge::unpack_cartridge;

use crate::problem::Problem;
use crate::{Builder, Built, Image, NoCache, family_of, salvaged_programs};
use draft::{Draft, quoted};
use std::collections::BTreeSet;
use std::path::Path;
use zxforge_basic::ListOptions;
use zxforge_model::{Computer, Model};
use zxforge_source::{Diagnostic, MemoryFiles, Severity, Sources};
use zxtape::{Block, Damaged, Format, Item, Packet, Tape};

pub(crate) const RECIPE_NAME: &str = "tape.toml";

/// The contents of a folder.
#[derive(Clone, Debug, Default)]
pub struct Unpacked {
    /// `tape.toml` and the rest, each with its contents. A name is plain ASCII, with no folder.
    pub files: Vec<(String, Vec<u8>)>,
    /// What is wrong with the image. The files are worth having even if there is an error.
    pub diagnostics: Vec<Diagnostic>,
}

/// Unpacks the `contents` of the image `path`, for `model` or else the machine that it implies.
///
/// The result is built and compared before it is given, so it never differs without saying so.
pub fn unpack(path: &Path, contents: &[u8], model: Option<Model>) -> Unpacked {
    match Image::read(path, contents) {
        Ok(image) => {
            unpack_image(path, contents, &image, model.unwrap_or_else(|| image.model()).into())
        }
        Err(error) => refused(*error),
    }
}

/// The same, for one who has read the `image` from those contents already.
pub fn unpack_image(path: &Path, contents: &[u8], image: &Image, computer: Computer) -> Unpacked {
    let (model, format) = (computer.model(), image.format.unwrap_or(Format::Tzx));
    if let Some(family) = image.family().filter(|&family| family != family_of(model)) {
        return refused(Problem::WrongMachine(path.to_owned(), family, model).into());
    }
    let mut diagnostics = image.problems.clone();
    let mut draft = Draft::new(computer, format, image.tape.tzx_revision);
    let mut whole = image.tape.clone();
    let mut cut_short = None;
    // An image keeps only the words for its damage.
    if !image.problems.is_empty()
        && let Err(damaged) = Tape::read(contents, format)
    {
        whole.blocks.truncate(damaged.whole_blocks);
        draft.trail(&contents[damaged.error.offset..]);
        cut_short = salvaged_programs(&image.tape).into_iter().nth(salvaged_programs(&whole).len());
        if is_padding(&damaged, format) {
            diagnostics[0].severity = Severity::Warning;
            diagnostics[0].hint = Some("the bytes from there on are kept as `trailing`".into());
        }
    }
    let mut files = Vec::new();
    if !whole.blocks.is_empty() || diagnostics.is_empty() {
        if !take_apart(&mut draft, &whole, contents) {
            diagnostics.push(Problem::KeptWhole.into());
            (draft.entries, draft.original) = (Vec::new(), None);
            draft.opaque(&whole.blocks);
        }
        files = draft.files();
    }
    diagnostics.extend(image.signal_problems());
    let unreadable = salvaged_programs(&whole).into_iter().filter(|(_, fault)| fault.is_some());
    let salvaged = unreadable.chain(cut_short.map(|(program, _)| (program, None)));
    for (number, (program, fault)) in (1..).zip(salvaged.filter(|(it, _)| !it.bytes.is_empty())) {
        let name =
            if number == 1 { "salvaged.bas".into() } else { format!("salvaged-{number}.bas") };
        diagnostics.extend(fault.map(|fault| Problem::Salvaged(name.clone(), fault).into()));
        files.push((name, listing(&program.bytes, program.computer_given(computer)).0));
    }
    Unpacked { files, diagnostics }
}

/// A recipe for the files that a machine would hear on a tape, whatever signal holds them.
pub(crate) fn draft_of(tape: &Tape, computer: Computer) -> Draft {
    let mut draft = Draft::new(computer, Format::Tzx, tape.tzx_revision);
    let contents = tape.contents();
    let heard = contents.has_decoded().then(|| contents.tape());
    describe(&mut draft, &heard.as_ref().unwrap_or(tape).blocks);
    build_excused(&mut draft);
    draft
}

fn refused(error: Diagnostic) -> Unpacked {
    Unpacked { files: Vec::new(), diagnostics: vec![error] }
}

/// Describes a tape, and says whether that builds the `original` file.
fn take_apart(draft: &mut Draft, tape: &Tape, original: &[u8]) -> bool {
    let contents = tape.contents();
    let played = contents.items.iter().take_while(|item| item.is_played).count();
    let (reached, skipped) = contents.items.split_at(played);
    let pairs_in = |items: &[Item]| pairs(items.iter().map(|item| (item.index, &item.block)));
    // Where jumps part a header from its data, it is the order of play that shows the files.
    let as_played = &pairs_in(reached) | &pairs_in(skipped);
    if contents.has_decoded() || as_played != pairs(tape.blocks.iter().enumerate()) {
        draft.original = tape.write(Format::Tzx).ok().map(|written| written.bytes);
        let heard = contents.tape();
        describe(draft, &heard.blocks[..played]);
        describe(draft, &heard.blocks[played..]);
    } else {
        describe(draft, &tape.blocks);
    }
    builds(draft, original)
}

/// The numbers of each header and of the data that comes next.
fn pairs<'a>(blocks: impl Iterator<Item = (usize, &'a Block)>) -> BTreeSet<(usize, usize)> {
    let packets: Vec<_> = blocks.filter_map(|(at, block)| Some((at, block.packet()?))).collect();
    let neighbours = packets.iter().zip(packets.iter().skip(1));
    neighbours
        .filter(|((_, first), (_, next))| {
            first.header().is_some() && next.flag() == Some(Packet::DATA)
        })
        .map(|(&(header, _), &(data, _))| (header, data))
        .collect()
}

fn describe(draft: &mut Draft, mut blocks: &[Block]) {
    let mut opaque = Vec::new();
    while let [block, rest @ ..] = blocks {
        let described = match block {
            Block::Text(text) => {
                let text: String = text.iter().copied().map(char::from).collect();
                Some((draft::Entry::new("text", quoted(&text)), 1))
            }
            Block::Pause(milliseconds) => Some((draft::Entry::new("silence", milliseconds), 1)),
            Block::Zx80 { .. } | Block::Zx81 { .. } => {
                zx8x::entry(draft.computer.model(), block).map(|entry| (entry, 1))
            }
            _ => spectrum::entry(draft.computer, block, rest),
        };
        let Some((entry, used)) = described else {
            opaque.push(block.clone());
            blocks = rest;
            continue;
        };
        draft.opaque(&std::mem::take(&mut opaque));
        draft.entries.push(entry);
        blocks = &blocks[used..];
    }
    draft.opaque(&opaque);
}

/// Whether the draft gives the original.
fn builds(draft: &mut Draft, original: &[u8]) -> bool {
    let built = build_excused(draft);
    built.is_some_and(|built| built.write(draft.format).is_ok_and(|it| it.bytes == original))
}

/// What the draft builds, once the files that seem not to fit are let off.
fn build_excused(draft: &mut Draft) -> Option<Built> {
    let built = build(draft).or_else(|errors| {
        let errors = errors.iter().filter(|error| error.is_error());
        draft.excuse(errors.filter_map(|error| Some(error.span?.start as usize)));
        build(draft)
    });
    built.ok()
}

fn build(draft: &Draft) -> Result<Built, Vec<Diagnostic>> {
    let with = |files: MemoryFiles, (name, contents)| files.with(name, contents);
    let files = draft.files().into_iter().fold(MemoryFiles::default(), with);
    let mut builder = Builder { files: &files, sources: &mut Sources::default(), cache: &NoCache };
    builder.recipe(Path::new(RECIPE_NAME))
}

/// Whether what could not be read only follows a tape, and is not a block that was cut short.
fn is_padding(damaged: &Damaged, format: Format) -> bool {
    const HEADER_IN_TAP: usize = 21;
    let (whole, remains) = damaged.salvaged.blocks.split_at(damaged.whole_blocks);
    let Some(last) = whole.last() else { return false };
    let awaits_data = last.packet().and_then(Packet::header).is_some();
    let flag = remains.first().and_then(Block::packet).and_then(Packet::flag);
    let starts_as_block = match damaged.error.fault {
        zxtape::Fault::Truncated { needed, .. } => {
            needed == HEADER_IN_TAP || flag == Some(Packet::DATA)
        }
        _ => true,
    };
    format == Format::Tap && !awaits_data && !starts_as_block
}

/// A program's text, and the number and offset of each line.
fn listing(program: &[u8], computer: Computer) -> (Vec<u8>, Vec<(u16, usize)>) {
    let listing = zxforge_basic::list_for(computer, program, ListOptions::new(computer.model()));
    (listing.text.into_bytes(), listing.lines)
}

//! Puts the whole source together, and assembles it.

use crate::generate::{Design, END_OF_STEPS, Generated, RETURN_LABEL, bytes_directive, generate};
use crate::ir::{Exit, Kind};
use crate::lines::{Lines, START_SIZE};
use crate::problem::Problem;
use crate::runtime::{Feature, link};
use crate::{Site, Slot};
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;
use zxforge_asm::Assembler;
use zxforge_basic::program_address;
use zxforge_model::Model;
use zxforge_source::{MemoryFiles, Sources};

pub(crate) struct Assembled {
    pub source: String,
    pub bytes: Vec<u8>,
    pub code: Range<u16>,
    pub gap: Range<u16>,
    /// Each with its step.
    pub sites: Vec<(usize, Site)>,
    pub slots: Vec<Slot>,
    pub routines: Vec<(String, u16)>,
}

pub(crate) enum Failure {
    /// It would run off the end of memory, with about this many bytes.
    TooBig(u32),
    Fault(Problem),
}

/// What the program's lines call. It is last, so that they can find it wherever it has been loaded.
const START: &str = "
; The interpreter comes here, with this address in BC. If it is another, the program is not where
; it was compiled for, as when an interface has taken some memory.
start:  ld hl,start
        and a
        sbc hl,bc
        jp z,entry
";
const LOST: &str = "        rst ROM_ERROR
        db LOST
";

/// What comes before code that is to run higher up than it is loaded.
const MOVE_UP: &str = "
; The picture slows down the RAM below 32768, and this program has memory to spare. So when it is
; first started, it opens a gap that moves its code up.
move_up:
        ld hl,gap
        ld bc,entry-gap
        call ROM_MAKE_ROOM
        jp entry
gap:
";
const IS_UNMOVED: &str = "
; HL is how far the code is below its place.
is_unmoved:
        ld de,entry-gap
        sbc hl,de
        jp z,move_up
";

/// The machine that a program's bytes were compiled for, if they are the compiler's work. Those for
/// a 128K and a TS1000 cannot be told from those for a 48K and a ZX81.
pub fn compiled_for(program: &[u8]) -> Option<Model> {
    let (before, start) = program.split_last_chunk::<START_SIZE>()?;
    let &[0x21, low, high, 0xA7, 0xED, 0x42, 0xCA, _, _, last, _] = start else { return None };
    let gap = match (last, before) {
        (0xCF, _) => 0,
        (0x18, &[.., 0x11, low, high, 0xED, 0x52, 0xCA, _, _, 0xCF, _]) => {
            u16::from_le_bytes([low, high])
        }
        _ => return None,
    };
    let start = u16::from_le_bytes([low, high]).checked_sub(gap)?;
    let origin = usize::from(start).checked_sub(before.len())?;
    let models = [Model::Zx81, Model::Ts2068, Model::Zx48];
    models.into_iter().find(|&model| usize::from(program_address(model)) == origin)
}

/// If there is an address for it to `move_to`, the code runs there.
pub(crate) fn assemble(
    design: &Design,
    lines: &Lines,
    move_to: Option<u16>,
) -> Result<Assembled, Failure> {
    let (target, generated) = (design.target, generate(design));
    let (before, after) = match move_to {
        Some(address) => (
            format!("{MOVE_UP}        phase {address}\n"),
            format!("{IS_UNMOVED}{LOST}{START}        jr is_unmoved\n"),
        ),
        None => (String::new(), format!("{START}{LOST}")),
    };
    let linked = link(&format!("{}{after}", generated.source), &features(design, &generated));
    let (machine, origin, guarded) = (target.computer.id(), target.origin, design.memory.guarded);
    let mut source = format!(
        "; A compiled BASIC program for the {}. These bytes take the place of its lines.\n\n        \
         include <{machine}>\n\nguarded         equ {guarded}\n{}\n        org {origin}\n",
        target.computer, linked.constants
    );
    for (about, bytes) in &lines.parts {
        let _ = writeln!(source, "; {about}");
        for row in bytes.chunks(16) {
            let _ = writeln!(source, "        {}", bytes_directive(row, false));
        }
    }
    let _ = write!(
        source,
        "{before}\n{}\n; The run-time library, which anyone may use in any way (MIT-0).\n{}{after}",
        generated.source, linked.code
    );
    let _ = writeln!(source, "        assert $-start == {START_SIZE}");
    source.extend(move_to.map(|_| "        dephase\n"));

    let mut sources = Sources::default();
    let file = sources.add("compiled.asm", source.clone());
    let assembly = Assembler::default().assemble(file, &mut sources, &MemoryFiles::default());
    if let Some(error) = assembly.diagnostics.iter().find(|it| it.is_error()) {
        // No instruction of ours is longer than four bytes, and most are three.
        let estimate = 3 * source.lines().filter(|line| line.starts_with(' ')).count() as i64;
        let start = assembly.symbol("start").map_or(estimate, |it| it - i64::from(origin));
        let size = start as u32 + START_SIZE as u32;
        if u32::from(origin) + size >= 0xFFFF {
            return Err(Failure::TooBig(size));
        }
        let text = error.span.map_or("", |span| &sources[span]);
        return Err(Failure::Fault(Problem::Internal(format!("{}, at `{text}`", error.message))));
    }
    let symbols: HashMap<_, _> =
        assembly.symbols.iter().map(|it| (&it.name[..], it.value as u16)).collect();
    let address = |label: &str| symbols.get(label).copied();
    let slots = design.program.variables.iter().filter(|it| matches!(it.kind, Kind::Number(_)));
    let slots =
        slots.filter_map(|it| Some(Slot { name: it.name.clone(), address: address(&it.label)? }));
    let functions = design.program.functions.iter().map(|it| &it.label[..]);
    let routines =
        ["entry", "tables", "descriptors"].into_iter().chain(functions).chain(linked.labels);
    let mut routines: Vec<_> =
        routines.filter_map(|it| Some((it.to_owned(), address(it)?))).collect();
    routines.sort_by_key(|&(_, address)| address);
    let entry = address("entry").unwrap_or(origin);
    let gap = address("gap").unwrap_or(entry)..entry;
    Ok(Assembled {
        code: entry..origin + (assembly.bytes.len() + gap.len()) as u16,
        gap,
        sites: sites(design, &generated, address),
        slots: slots.collect(),
        routines,
        source,
        bytes: assembly.bytes,
    })
}

fn features(design: &Design, generated: &Generated) -> Vec<Feature> {
    let variables = &design.program.variables;
    let has_slots = variables.iter().any(|it| matches!(it.kind, Kind::Number(_)));
    let calls = |routines: &[&str]| {
        routines.iter().any(|it| generated.source.contains(&format!("call {it}")))
    };
    let own = [
        (Feature::Numbers, has_slots),
        (Feature::Descriptors, variables.iter().any(|it| !it.extents().is_empty())),
        (Feature::Loops, generated.looks_up_loops),
        (
            Feature::Lends,
            has_slots && calls(&["rom_number", "rom_text", "value_of_text", "text_in_text"]),
        ),
        (Feature::Interprets, calls(&["interpret"])),
        (Feature::OnErr, design.program.handler.is_some()),
    ];
    let own = own.into_iter().filter_map(|(feature, is_used)| is_used.then_some(feature));
    Feature::of(design.target.computer).into_iter().chain(own).collect()
}

fn sites(
    design: &Design,
    generated: &Generated,
    address: impl Fn(&str) -> Option<u16>,
) -> Vec<(usize, Site)> {
    let following =
        generated.steps.iter().skip(1).map(|(_, label)| &label[..]).chain([END_OF_STEPS]);
    let sites = generated.steps.iter().zip(following).filter_map(|((id, label), next)| {
        let step = &design.program.steps[*id];
        let place = step.place.filter(|_| !matches!(step.exit, Exit::Finish))?;
        let end = address(&format!("{label}{RETURN_LABEL}")).or_else(|| address(next))?;
        Some((
            *id,
            Site { line: place.line, statement: place.statement, code: address(label)?..end },
        ))
    });
    sites.collect()
}

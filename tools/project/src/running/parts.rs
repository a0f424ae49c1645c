//! Gets a program that comes in several files ready to run, as one tape and any cartridge
//! or snapshot.

use super::launch::{Runnable, Start};
use crate::choice::Clues;
use crate::compile::has_basic_to_compile;
use crate::input::Input;
use crate::tapes::joined;
use crate::{Error, Project, Result, Wishes};
use zxforge_build::Image;
use zxforge_inspect::Medium;
use zxforge_machine::Setup;
use zxforge_media::Kind;

impl Project<'_> {
    /// Files in the order that they are played. There is at least one.
    ///
    /// A snapshot, a cartridge, or else the first source or recipe picks the machine, since it can
    /// name one. Without any, all the tapes together do.
    pub(super) fn runnable_of_all(
        &mut self,
        inputs: Vec<Input>,
        wishes: Wishes,
        compile: bool,
    ) -> Result<Runnable> {
        let mut inputs = match <[Input; 1]>::try_from(inputs) {
            Ok([only]) => return self.runnable(only, wishes, compile),
            Err(several) => several,
        };
        let paths = inputs.iter().map(|input| input.path.to_owned()).collect();
        inputs.sort_by_key(|input| (!input.is_snapshot(), input.kind != Kind::Cartridge));
        let (first_path, first_kind) = (inputs[0].path, inputs[0].kind);
        let (mut tapes, mut families, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut add_ons, mut is_patchable) = (wishes.add_ons, true);
        let mut leader: Option<Runnable> = None;
        let (mut cartridge, mut snapshot, mut compilations) = (None, None, Vec::new());
        for input in inputs {
            let (path, kind) = (input.source().to_owned(), input.kind);
            let image = kind.is_tape().then(|| self.image(&input)).transpose()?;
            // A tape that is compiled needs its machine at once, as a source does.
            if let Some(image) = image.filter(|it| !(compile && has_basic_to_compile(&it.tape))) {
                families.push((path.clone(), image.family()));
                tapes.push((path, self.tape_to_play(&input, image)?));
                continue;
            }
            let wishes = leader.as_ref().map_or(wishes, |leader| wishes.for_only(leader.setup));
            let mut runnable = self.runnable(input, wishes, compile)?;
            match std::mem::replace(&mut runnable.start, Start::Empty) {
                Start::From(Medium::Tape(tape)) => tapes.push((path, tape)),
                Start::From(Medium::Cartridge(_)) if cartridge.is_some() => {
                    return Err(Error::SecondCartridge(path));
                }
                Start::From(Medium::Cartridge(its)) if snapshot.is_none() => cartridge = Some(its),
                Start::Snapshot(its) if leader.is_none() => snapshot = Some(its),
                _ => return Err(Error::NotPartOfTape(path, kind)),
            }
            for mut compilation in runnable.compilations.drain(..) {
                compilation.part += parts.len();
                compilations.push(compilation);
            }
            parts.append(&mut runnable.parts);
            add_ons = add_ons.with(runnable.add_ons);
            is_patchable &= runnable.is_patchable;
            leader.get_or_insert(runnable);
        }

        let whole = Image { format: None, tape: joined(tapes), problems: Vec::new() };
        let leader = if let Some(leader) = leader {
            leader
        } else {
            let choice = wishes.choose_for_tape(first_path, &whole)?;
            Runnable::new(self.adopt(choice, first_path, first_kind), Start::Empty)
        };
        for (path, family) in families {
            wishes.for_only(leader.setup).choose(&path, Clues { family, ..Clues::default() })?;
        }
        let (start, waiting_tape) = match snapshot {
            Some(snapshot) => (Start::Snapshot(snapshot), Some(whole.tape)),
            None => (Start::From(Medium::Tape(whole.tape)), None),
        };
        Ok(Runnable {
            paths,
            add_ons,
            start,
            info: self.debug_info(&parts, &compilations).into(),
            is_patchable: is_patchable && cartridge.is_none() && waiting_tape.is_none(),
            cartridge,
            waiting_tape,
            parts,
            compilations,
            sources: self.sources.clone(),
            ..leader
        })
    }
}

impl Wishes {
    /// The same, with no choice of machine left.
    fn for_only(mut self, setup: Setup) -> Self {
        (self.model, self.ram, self.hz) = (Some(setup.model), Some(setup.ram), Some(setup.hz));
        self
    }
}

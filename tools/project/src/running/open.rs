//! Gets a file of any kind ready to run.

use super::launch::{Runnable, Start};
use crate::choice::Clues;
use crate::compile::{compiled_for_another, has_basic_to_compile};
use crate::input::Input;
use crate::remark::Remark;
use crate::sources::Placement;
use crate::{BasicReading, Error, Project, Result, Wishes};
use std::path::{Path, PathBuf};
use zxforge_asm::Assembler;
use zxforge_build::{Built, Compilation, Image, Part, package};
use zxforge_inspect::{DebugInfo, Loadable, Medium, Subject, wind_to};
use zxforge_machine::{Loading, SavedState, Setup, Snapshot, StateError};
use zxforge_media::cartridge::Dck;
use zxforge_media::{Kind, Purpose};
use zxforge_model::{AddOn, AddOns, Computer};
use zxtape::Tape;

/// How a program is to be started.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LaunchOptions {
    /// The machine, where the file is not to decide.
    pub wishes: Wishes,
    /// Plays the tape as pulses, through the ROM's own routine.
    pub real_tape: bool,
    /// Winds the tape to the program of this name.
    pub from: Option<String>,
    /// A saved state to go on from. The files are then only its sources.
    pub state: Option<PathBuf>,
    /// Compiles the BASIC first.
    pub compile: bool,
}

impl Project<'_> {
    /// Opens or builds a file, and picks its machine.
    pub fn open(&mut self, path: &Path, options: &LaunchOptions) -> Result<Runnable> {
        self.open_any(&[path.to_owned()], options)
    }

    /// The same for any number of files, which make one tape. Without any, the machine that is
    /// asked for with nothing in it, or else the one recipe in the current folder.
    pub fn open_any(&mut self, paths: &[PathBuf], options: &LaunchOptions) -> Result<Runnable> {
        if !paths.is_empty() {
            let inputs = self.inputs(paths, Purpose::Run)?;
            let runnable = self.runnable_of_all(inputs, options.wishes, options.compile)?;
            return self.cued(runnable, options);
        }
        if options.wishes.model.is_some() {
            let setup = options.wishes.choose(Path::new(""), Clues::default())?.setup;
            let add_ons = options.wishes.add_ons;
            return self.cued(Runnable { add_ons, ..Runnable::new(setup, Start::Empty) }, options);
        }
        match <[PathBuf; 1]>::try_from(self.recipes_in(Path::new(".")).unwrap_or_default()) {
            Ok([only]) => self.open(&only, options),
            Err(recipes) => Err(Error::NothingToRun { recipes }),
        }
    }

    /// What a test script's `load` names, and what its recipes plug into the machine. Its BASIC is
    /// compiled first, if `compile` says so.
    pub fn subject(
        &mut self,
        paths: &[PathBuf],
        computer: Option<Computer>,
        compile: bool,
    ) -> Result<Loadable> {
        let inputs = self.inputs(paths, Purpose::Load)?;
        let nothing = Error::NothingToRun { recipes: Vec::new() };
        let refusal = inputs.first().ok_or(nothing)?.refusal(Purpose::Load);
        let Runnable { setup, add_ons, start, info, cartridge, waiting_tape, .. } =
            self.runnable_of_all(inputs, Wishes::of(computer), compile)?;
        if cartridge.is_some() {
            return Err(Error::CartridgeAmongParts);
        }
        let (medium, snapshot) = match start {
            Start::From(medium) => (medium, None),
            Start::Snapshot(snapshot) => {
                (Medium::Tape(waiting_tape.unwrap_or_default()), Some(snapshot))
            }
            Start::Empty | Start::Resume(_) => return Err(refusal),
        };
        let mut loadable =
            Loadable::from(Subject { model: setup.model, ram: Some(setup.ram), medium, info });
        (loadable.add_ons, loadable.snapshot) = (add_ons, snapshot);
        Ok(loadable)
    }

    /// What a test script's `load` names, if that is the whole state of a machine.
    pub fn resumable(&mut self, path: &Path) -> Result<Option<Runnable>> {
        let input = self.input(path, Purpose::Load)?;
        (input.kind == Kind::SavedState)
            .then(|| self.runnable(input, Wishes::default(), false))
            .transpose()
    }

    /// Reads a saved state.
    pub fn saved_state(&self, path: &Path) -> Result<SavedState> {
        parse_state(path, &self.read(path)?)
    }

    pub(crate) fn runnable(
        &mut self,
        input: Input,
        wishes: Wishes,
        compile: bool,
    ) -> Result<Runnable> {
        let path = input.path;
        let runnable = match input.kind {
            Kind::Recipe => {
                let built = self.recipe_to(input, None, &wishes.compiling(compile))?;
                let setup = wishes.choose(path, Clues::of_recipe(&built))?.setup;
                if built.only_cartridge().is_some() {
                    wishes.choose_for_cartridge(path)?;
                }
                let snapshot = built.only_snapshot().cloned();
                let snapshot =
                    snapshot.map(|it| wishes.choose_for_snapshot(path, it)).transpose()?;
                let runnable = self.of_built(setup, built);
                match snapshot {
                    Some((snapshot, _)) => {
                        Runnable { start: Start::Snapshot(snapshot.into()), ..runnable }
                    }
                    None => runnable,
                }
            }
            Kind::Basic | Kind::UnknownText => self.of_basic(input, wishes, compile)?,
            Kind::Assembly | Kind::Include => self.of_assembly(input, wishes)?,
            Kind::Cartridge => of_cartridge(&input, wishes)?,
            Kind::SavedState => of_state(&input, wishes)?,
            _ if input.is_snapshot() => {
                let (snapshot, choice) =
                    wishes.choose_for_snapshot(path, self.snapshot(&input)?)?;
                of_snapshot(choice.setup, snapshot)
            }
            _ => self.of_tape(&input, wishes, compile)?,
        };
        self.remark_if(compile && runnable.compilations.is_empty(), Remark::NothingToCompile(path));
        let add_ons = runnable.add_ons.with(wishes.add_ons).check(runnable.setup.computer())?;
        Ok(Runnable { add_ons, paths: vec![path.to_owned()], ..runnable })
    }

    fn of_basic(&mut self, input: Input, wishes: Wishes, compile: bool) -> Result<Runnable> {
        let path = input.path;
        let file = self.basic_text_of(input);
        let choice = self.machine_for_basic(file, wishes, None)?;
        let setup = self.adopt(choice, path, Kind::Basic);
        let program = self.program(file, setup.computer(), &BasicReading::default())?;
        if compile {
            let compiling = wishes.compiling(true);
            let built = self.builder().compile_program(program, path, None, &compiling);
            return self.take_built(built).map(|built| self.of_compiled(setup, built));
        }
        Ok(self.of_built(setup, Built::of_program(program, path)?))
    }

    fn of_assembly(&mut self, input: Input, wishes: Wishes) -> Result<Runnable> {
        let (path, kind) = (input.path, input.kind);
        let file = self.text_of(input);
        let (assembly, choice) =
            self.assembly(file, Assembler::default(), Placement::OnTape, wishes, None)?;
        let setup = self.adopt(choice, path, kind);
        self.check_pages(&assembly, choice)?;
        let own = self.own_snapshot(&assembly, path).and_then(|it| it.moved_to(setup.computer()));
        if let Some(snapshot) = own {
            let is_patchable = assembly.banks.is_empty();
            let parts = vec![Part::assembled(String::new(), assembly, false)];
            let (info, sources) = (self.debug_info(&parts, &[]).into(), self.sources.clone());
            return Ok(Runnable {
                is_patchable,
                info,
                parts,
                sources,
                ..of_snapshot(setup, snapshot)
            });
        }
        self.report(package::code_warning(setup.computer(), &assembly))?;
        Ok(self.of_built(setup, Built::of_code(setup.model, assembly, path)?))
    }

    fn of_tape(&mut self, input: &Input, wishes: Wishes, compile: bool) -> Result<Runnable> {
        let image = self.image(input)?;
        let choice = wishes.choose_for_tape(input.path, &image)?;
        let tape = self.tape_to_play(input, image)?;
        let setup = self.adopt(choice, input.path, input.kind);
        if let Some(other) = compiled_for_another(&tape, setup.model) {
            self.remark(Remark::CompiledForAnother(input.path, other));
        }
        if compile && has_basic_to_compile(&tape) {
            let (computer, compiling) = (setup.computer(), wishes.compiling(true));
            let built =
                self.builder().compile_tape(&tape, computer, input.source(), None, &compiling);
            return self.take_built(built).map(|built| self.of_compiled(setup, built));
        }
        Ok(Runnable::new(setup, Start::From(Medium::Tape(tape))))
    }

    fn of_compiled(&self, setup: Setup, built: Built) -> Runnable {
        self.of_built(Setup { ram: built.ram.unwrap_or(setup.ram), ..setup }, built)
    }

    pub(super) fn tape_to_play(&mut self, input: &Input, image: Image) -> Result<Tape> {
        if !input.kind.is_audio() {
            self.report(image.problems)?;
        } else if !image.problems.is_empty() {
            // A fast loader, or a ROM itself, may make sense of what is no standard block.
            return self.signal(input);
        }
        // Like a clear recording, it then loads at once.
        Ok((input.kind == Kind::Csw).then(|| image.tape.decoded()).flatten().unwrap_or(image.tape))
    }

    pub(super) fn debug_info(&self, parts: &[Part], compilations: &[Compilation]) -> DebugInfo {
        let mut info = DebugInfo::default();
        for part in parts {
            match part {
                Part::Basic { program, .. } => info.add_basic(program, self.sources),
                Part::Code { assembly: Some(assembly), .. } => {
                    info.add_code(assembly, self.sources);
                }
                Part::Code { .. } => {}
            }
        }
        for Compilation { part, compiled, .. } in compilations {
            if let Part::Basic { program, .. } = &parts[*part] {
                info.add_compiled(program, compiled);
            }
        }
        info
    }

    fn of_built(&self, setup: Setup, built: Built) -> Runnable {
        let cartridge = built.only_cartridge().map(medium_of);
        Runnable {
            info: self.debug_info(&built.parts, built.compilations()).into(),
            add_ons: built.add_ons(),
            is_patchable: built.is_all_in_view(),
            compilations: built.compilations().to_vec(),
            parts: built.parts,
            sources: self.sources.clone(),
            ..Runnable::new(setup, Start::From(cartridge.unwrap_or(Medium::Tape(built.tape))))
        }
    }

    fn cued(&mut self, mut runnable: Runnable, options: &LaunchOptions) -> Result<Runnable> {
        if let Some(path) = &options.state {
            let input = self.input(path, Purpose::Run)?;
            let resumed =
                self.runnable(input, Wishes::of(Some(runnable.setup.computer())), false)?;
            if !resumed.is_resumed() {
                return Err(Error::NotResumable(path.clone()));
            }
            let Runnable { paths, info, parts, compilations, sources, .. } = runnable;
            runnable = Runnable { paths, info, parts, compilations, sources, ..resumed };
        }
        let tape = match &mut runnable.start {
            Start::From(Medium::Tape(tape)) => Some(tape),
            _ => runnable.waiting_tape.as_mut(),
        };
        let has_tape = tape.is_some();
        match (&options.from, tape) {
            (Some(name), Some(tape)) => *tape = wind_to(tape, name)?,
            (Some(_), None) => self.remark(Remark::WindingIsIdle),
            (None, _) => {}
        }
        self.remark_if(options.real_tape && !has_tape, Remark::RealTapeIsIdle);
        let loading = if options.real_tape { Loading::Real } else { Loading::Instant };
        Ok(Runnable { loading, ..runnable })
    }
}

fn of_cartridge(input: &Input, wishes: Wishes) -> Result<Runnable> {
    let medium = medium_of(&input.cartridge()?);
    Ok(Runnable::new(wishes.choose_for_cartridge(input.path)?.setup, Start::From(medium)))
}

fn of_snapshot(setup: Setup, snapshot: Snapshot) -> Runnable {
    // A 128K that stands in for a 48K has an AY of its own.
    let fits = |&add_on: &AddOn| AddOns::NONE.with(add_on).check(setup.computer()).is_ok();
    let add_ons = snapshot.add_ons.iter().filter(fits).collect();
    Runnable { add_ons, ..Runnable::new(setup, Start::Snapshot(snapshot.into())) }
}

fn medium_of(dck: &Dck) -> Medium {
    Medium::Cartridge(dck.chunks().iter().cloned().collect())
}

fn of_state(input: &Input, wishes: Wishes) -> Result<Runnable> {
    let state = parse_state(input.path, &input.contents)?;
    let Setup { model, ram, hz } = state.setup;
    let stated = Wishes { model: Some(model), ram: Some(ram), hz: Some(hz), add_ons: AddOns::NONE };
    let refusal = |error| Error::State(input.path.to_owned(), error);
    state.setup.check().map_err(|_| refusal(StateError::Damaged))?;
    let choice = Wishes { add_ons: AddOns::NONE, ..wishes }
        .choose(input.path, Clues { stated, ..Clues::default() });
    if !choice.is_ok_and(|choice| choice.setup == state.setup) {
        return Err(refusal(StateError::OtherMachine(state.setup)));
    }
    let add_ons =
        state.add_ons().check(state.setup.computer()).map_err(|_| refusal(StateError::Damaged))?;
    let state_path = Some(input.path.to_owned());
    Ok(Runnable { add_ons, state_path, ..Runnable::new(state.setup, Start::Resume(state.into())) })
}

fn parse_state(path: &Path, contents: &[u8]) -> Result<SavedState> {
    serde_json::from_slice(contents).map_err(|error| Error::NotState(path.to_owned(), error))
}

//! Every job that the page can ask for.

use crate::assistance::{Assistant, Cursor};
use crate::debugging::{Line, Move};
use crate::error::{Error, Result};
use crate::job::Job;
use crate::player::{Launch, Player, Turn};
use crate::{arrange, downloads, recipe, viewing};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use zxforge_model::{Computer, Model};
use zxforge_project::starter;
use zxforge_roms::Rom;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Request {
    Computers,
    ComputerFor { main: PathBuf },
    Keywords,
    Starter { machine: String },
    Missing { main: PathBuf },
    Arrange,
    TooMuchForZip,
    Import(arrange::Import),
    Unpack { path: PathBuf },
    View { path: PathBuf },
    List { path: PathBuf },
    Survey { main: PathBuf },
    SwitchCompile { main: PathBuf, on: bool },
    Offers { main: PathBuf },
    Make { main: PathBuf, name: PathBuf },
    Launch(Launch),
    Run(Turn),
    Go { motion: Move, backward: bool },
    Pause,
    Diagnose { path: PathBuf },
    Hover(Cursor),
    Complete(Cursor),
    Breakpoints { lines: Vec<Line> },
}

/// What any request may have.
#[derive(Deserialize)]
struct Envelope {
    machine: Option<String>,
}

pub fn carry_out(
    request: &str,
    job: &mut Job,
    player: &mut Player,
    assistant: &mut Option<Assistant>,
) -> Result {
    let files = &job.host.files;
    let fresh = || Assistant::new(files);
    let Envelope { machine } = serde_json::from_str(request)?;
    let computer = machine.as_deref().map(computer_called).transpose()?;
    job.computer = computer;
    match serde_json::from_str(request)? {
        Request::Computers => Ok(Computer::ALL.iter().copied().map(describe_computer).collect()),
        Request::ComputerFor { main } => {
            let runnable = job.open(&main)?;
            Ok(describe_computer(runnable.setup().computer()))
        }
        Request::Keywords => {
            let of = |model| (0..=u8::MAX).filter_map(move |it| zxforge_basic::keyword(model, it));
            Ok(json!(Model::ALL.into_iter().flat_map(of).map(str::trim).collect::<BTreeSet<_>>()))
        }
        Request::Starter { machine } => {
            let files = starter(computer_called(&machine)?, "hello", Path::new(""));
            arrange::of_outputs(&files, job)
        }
        Request::Missing { main } => {
            job.host.files.take_missing();
            let opened = job.open(&main);
            Ok(json!({ "opens": opened.is_ok(), "paths": job.host.files.take_missing() }))
        }
        Request::Arrange => arrange::arrange(job),
        Request::TooMuchForZip => Ok(arrange::too_much_for_zip(job).into()),
        Request::Import(import) => import.carry_out(job),
        Request::Unpack { path } => arrange::unpack(&path, job),
        Request::View { path } => viewing::view(&path, job),
        Request::List { path } => viewing::list(&path, job),
        Request::Survey { main } => Ok(viewing::survey(&main, job)),
        Request::SwitchCompile { main, on } => {
            let text = recipe::with_compiling(job.contents(&main)?, on);
            Ok(text.ok_or(Error::NoBasic(main))?.into())
        }
        Request::Offers { main } => downloads::offers(&main, job),
        Request::Make { main, name } => downloads::make(&main, &name, job),
        Request::Launch(launch) => player.launch(&launch, job),
        Request::Run(turn) => player.run(&turn, job),
        Request::Go { motion, backward } => player.debugged()?.go(motion, backward),
        Request::Diagnose { path } => Ok(assistant.get_or_insert_with(fresh).diagnose(&path)),
        Request::Hover(at) => Ok(assistant.get_or_insert_with(fresh).hover(&at)),
        Request::Complete(at) => Ok(assistant.get_or_insert_with(fresh).complete(&at)),
        Request::Pause => Ok(player.debugged()?.pause()),
        Request::Breakpoints { lines } => player.debugged()?.set_breakpoints(&lines),
    }
}

fn computer_called(id: &str) -> Result<Computer> {
    id.parse().map_err(|_| Error::UnknownMachine(id.into()))
}

pub fn describe_computer(computer: Computer) -> Value {
    let chip = |rom: &Rom| json!({ "name": rom.file_name, "owner": rom.owner });
    let roms: Vec<_> = Rom::of_computer(computer).map(chip).collect();
    json!({ "id": computer.id(), "title": computer.to_string(), "roms": roms })
}

//! The one way in: open anything, check it, build it, launch it, and patch it as it runs.
//!
//! A host, such as the command line, an editor or a web page, supplies [`Files`] and [`Roms`], and
//! shows what comes back. It makes no decision of its own about a file's kind or its machine.
//!
//! ```
//! use std::path::Path;
//! use zxforge_model::Model;
//! use zxforge_project::{LaunchOptions, Project};
//! use zxforge_source::{MemoryFiles, Sources};
//!
//! let files = MemoryFiles::default().with("maze.b81", "10 PRINT \"HELLO\"\n");
//! let (mut sources, mut messages) = (Sources::default(), Vec::new());
//! let mut project = Project::new(&files, &mut sources, &mut messages);
//! let runnable = project.open(Path::new("maze.b81"), &LaunchOptions::default())?;
//! assert_eq!(runnable.setup().model, Model::Zx81);
//! assert_eq!(messages, []);
//! # Ok::<(), zxforge_project::Error>(())
//! ```
//!
//! Nothing here touches a disk, a terminal, a window or a clock. What is to be written comes back as
//! an [`Output`].
//!
//! [`Files`]: zxforge_source::Files

mod cartridges;
mod check;
mod choice;
mod compile;
mod error;
mod exports;
mod input;
mod output;
mod project;
mod remark;
mod running;
mod snapshots;
mod sources;
mod starter;
mod summary;
mod tapes;

pub use check::CheckOptions;
pub use choice::Wishes;
pub use compile::{CompileOptions, CompiledFiles};
pub use error::{Error, Result};
pub use output::{Destination, Output};
pub use project::Project;
pub use running::{
    Debugging, Firmware, Headless, Key, KeyEvent, LaunchOptions, Live, Roms, Runnable, Trouble,
    Update, power_on,
};
pub use sources::{AssembleOptions, Autostart, BasicReading, TokenizeOptions};
pub use starter::{editor_settings, starter};
pub use summary::Summary;
pub use tapes::{ConvertOptions, DisassembleOptions, ListOptions, clock};

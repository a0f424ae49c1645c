//! What an editor asks about BASIC, Z80 source, recipes and test scripts.
//!
//! A host gives a [`Workspace`] its [`Files`](zxforge_source::Files) and the text that is being
//! edited, and asks about a file by its path. Nothing here knows a protocol, a disk or a clock.
//!
//! ```
//! use std::path::Path;
//! use zxforge_ide::{Position, Workspace};
//! use zxforge_source::MemoryFiles;
//!
//! let files = MemoryFiles::default()
//!     .with("a.toml", "machine = 'zx48'\nfile = [{ basic = 'a.bas' }, { code = 'a.asm' }]")
//!     .with("a.asm", " org 40000\ndraw: ret ; Draws nothing.");
//! let (mut workspace, path) = (Workspace::new(files), Path::new("a.bas"));
//!
//! workspace.set_text(path, "PRINT USR @drow");
//! let problems = workspace.problems(path);
//! assert_eq!(problems[0].hint.as_deref(), Some("did you mean `@draw`?"));
//!
//! let fix = &problems[0].fixes[0].edit;
//! workspace.edit(path, fix.location.range, &fix.text);
//! let hover = workspace.hover(path, Position::new(0, 12)).unwrap();
//! assert!(hover.markdown.contains("40000") && hover.markdown.contains("Draws nothing."));
//! ```
//!
//! A file is read as a part of its *root*: the recipe that uses it, or else the source that includes
//! it, or else itself. Problems come from checking the root as `zxforge check` does. All other
//! answers come from its *unit*, which has every tree, assembly and name of the root, with or
//! without errors. Each is made when it is first wanted, and dropped when a file that it read changes.

mod cache;
mod colours;
mod completion;
mod fixes;
mod hints;
mod hover;
mod navigation;
mod outline;
mod overlay;
mod position;
mod problems;
mod recipe;
mod reference;
mod refusal;
mod rename;
mod renumber;
mod rom;
mod roots;
mod sections;
mod unit;
mod values;
mod workspace;

pub use colours::{Colour, Coloured};
pub use completion::{Completion, Completions};
pub use fixes::Fix;
pub use hints::Hint;
pub use hover::Hover;
pub use navigation::Reference;
pub use outline::{Fold, Heading};
pub use position::{Edit, Location, Position, Range};
pub use problems::Problem;
pub use refusal::Refusal;
pub use renumber::Numbering;
pub use unit::NameKind;
pub use workspace::Workspace;

//! The syntax tree of a program, in any of the four BASICs.
//!
//! A [`Tree`] is made from a source by [`analyse`](crate::analyse), or from any bytes at all by
//! [`Tree::from_bytes`]. It loses nothing: its [`Token`]s are the bytes, each once and in order,
//! and what a source has besides is in its [`Annotation`]s. A statement that the editor would
//! refuse is [`StatementKind::Invalid`], and those around it are read as usual.
//!
//! Lines, statements, expressions and names are handles, which are cheap to copy. Each knows its
//! bytes, and its span if there was a source. Its `kind` gives its operands.
//!
//! ```
//! use zxforge_basic::syntax::{StatementKind, Tree};
//! use zxforge_model::Model;
//!
//! // 10 CLS: CLEAR VAL "3e4"-PI/PI
//! let tree = Tree::from_bytes(Model::Zx48, b"\x00\x0A\x0E\x00\xFB:\xFD\xB0\"3e4\"-\xA7/\xA7\r");
//! let statement = tree.statements().last().unwrap();
//! assert_eq!((statement.line().number(), statement.number()), (10, 2));
//! let StatementKind::Clear(Some(ramtop)) = statement.kind() else { panic!() };
//! assert_eq!(ramtop.constant(), Some(29999.0));
//! ```

mod annotation;
mod constant;
mod expression;
mod index;
mod kind;
mod line;
mod name;
mod node;
mod operands;
mod split;
mod statement;
mod token;
mod tree;

pub use crate::keyword::{Keyword, Type};
pub use annotation::{Annotation, AnnotationKind};
pub use expression::{Expression, ExpressionKind, Number, Operator, Subscript};
pub use index::{Index, Occurrence, Symbol};
pub use kind::{Colour, ErrorHandler, Item, StatementKind, TapeContents};
pub use line::StoredLine;
pub use name::{Name, NameKind, Role};
pub use statement::Statement;
pub use token::{Token, TokenKind};
pub use tree::Tree;

pub(crate) use annotation::Autostart;
pub(crate) use line::LineRecord;
pub(crate) use node::{Node, NodeKind};
pub(crate) use tree::Source;

//! The Language Server Protocol, over a [`Workspace`](zxforge_ide::Workspace).
//!
//! It only converts. Every answer comes from `zxforge-ide`, and the files from the host.

#![allow(
    clippy::mutable_key_type,
    reason = "the protocol's maps have `Uri` keys, which never change"
)]

mod capabilities;
mod convert;
mod documents;
mod requests;
mod server;

use lsp_server::Connection;
use zxforge_source::Files;

/// Why a session ended badly.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The client said something that the protocol does not allow.
    #[error("the editor broke the protocol: {0}")]
    Protocol(String),
    /// It went away, or said `exit`, with no `shutdown`.
    #[error("the editor left without shutting the server down")]
    NoShutdown,
}

/// Serves one editor on stdin and stdout, until it leaves.
pub fn serve(files: impl Files) -> Result<(), Error> {
    let (connection, threads) = Connection::stdio();
    let outcome = server::run(&connection, files);
    drop(connection);
    // After any other fault the reader may still be waiting for input.
    if !matches!(outcome, Err(Error::Protocol(_))) {
        threads.join().map_err(|error| Error::Protocol(error.to_string()))?;
    }
    outcome
}

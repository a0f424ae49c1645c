//! Why a request fails.

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("a message has no `Content-Length`")]
    NoLength,
    #[error("a message is larger than 16 MiB")]
    TooLarge,
    #[error("a message is not a request: {0}")]
    NotARequest(serde_json::Error),
    #[error("there is no request `{0}` here")]
    UnknownRequest(String),
    #[error("bad arguments: {0}")]
    Arguments(#[from] serde_json::Error),
    #[error("paths must be given as paths, and not as URIs")]
    Uris,
    #[error("no program has been launched")]
    NotLaunched,
    #[error("a program has been launched already")]
    Launched,
    #[error("the launch did not ask for the `screen`")]
    NoScreen,
    #[error("the program is running")]
    Running,
    #[error("the program has not crashed")]
    NoException,
    #[error("this file is not among the program's sources")]
    NotASource,
    #[error("there is no such source")]
    NoSource,
    #[error("there are no variables of that reference")]
    NoVariables,
    #[error("`{0}` is not an address")]
    NotAnAddress(String),
    #[error("the data is not base64")]
    NotBase64,
    #[error("at most 65536 can be asked for")]
    TooMany,
    #[error(transparent)]
    Debug(#[from] zxforge_debug::Error),
    /// In the words of the host, or of a library.
    #[error("{0}")]
    Other(String),
}

impl Error {
    pub fn other(error: impl std::fmt::Display) -> Self {
        Self::Other(error.to_string())
    }
}

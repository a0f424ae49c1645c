//! The open documents, and the paths that their URIs stand for.

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use zxforge_source::normalize;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b':');

/// A buffer that has never been saved has only its language to say what it is.
const EXTENSIONS: [(&str, &str); 4] =
    [("zxbasic", "bas"), ("z80", "asm"), ("zxforge-recipe", "toml"), ("zxtest", "zxtest")];

pub struct Document {
    /// As the client spells it.
    pub uri: Uri,
    pub version: i32,
}

#[derive(Default)]
pub struct Documents(pub BTreeMap<PathBuf, Document>);

impl Documents {
    pub fn open(&mut self, uri: Uri, language: &str, version: i32) -> PathBuf {
        let path = file_path(&uri).unwrap_or_else(|| {
            let extension = EXTENSIONS.iter().find(|it| it.0 == language).map_or("bas", |it| it.1);
            let name = utf8_percent_encode(uri.as_str(), NON_ALPHANUMERIC);
            format!("/unsaved/{name}/unsaved.{extension}").into()
        });
        self.0.insert(path.clone(), Document { uri, version });
        path
    }

    pub fn path(&self, uri: &Uri) -> PathBuf {
        let unsaved = || Some(self.0.iter().find(|(_, it)| it.uri == *uri)?.0.clone());
        file_path(uri).or_else(unsaved).unwrap_or_default()
    }

    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.0.get(path).map(|it| it.uri.clone()).or_else(|| file_uri(path))
    }
}

pub fn file_path(uri: &Uri) -> Option<PathBuf> {
    let rest = uri.as_str().strip_prefix("file:")?;
    let path = percent_decode_str(rest).decode_utf8().ok()?;
    // What is left of `//host/share` is how Windows names a network's files.
    let local = ["//localhost", "//"]
        .iter()
        .find_map(|it| path.strip_prefix(it).filter(|it| it.starts_with('/')));
    let path = local.unwrap_or(&path);
    Some(normalize(Path::new(&match path.as_bytes() {
        [b'/', drive, b':', ..] if cfg!(windows) => {
            format!("{}{}", drive.to_ascii_uppercase() as char, &path[2..])
        }
        _ => path.to_owned(),
    })))
}

fn file_uri(path: &Path) -> Option<Uri> {
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let lead = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{lead}{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

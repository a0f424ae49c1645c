//! What every pass shares: the options, and the files that have been read.

use crate::dialect::Search;
use crate::picture::{Photo, PictureError};
use crate::search::{Found, Sought};
use crate::zx0::{self, WrongLength};
use crate::{Assembler, builtin};
use foldhash::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use typed_arena::Arena;
use zxforge_model::Computer;
use zxforge_source::{FileId, Files, Sources, Span};

/// Keeps texts alive for as long as tokens point into them.
#[derive(Default)]
pub struct Texts {
    files: Arena<Arc<str>>,
    made: Arena<u8>,
}

/// What each name has meant in the file that holds it.
type Known<T> = HashMap<(FileId, String, bool), Found<T>>;

pub struct Host<'a> {
    pub options: &'a Assembler,
    pub sources: &'a mut Sources,
    pub main: FileId,
    files: &'a dyn Files,
    search: Search,
    texts: &'a Texts,
    borrowed: HashMap<FileId, &'a str>,
    included: Known<FileId>,
    binaries: Known<Rc<[u8]>>,
    photos: HashMap<*const u8, Result<Rc<Photo>, PictureError>>,
    /// The ZX0 of any data, which is too slow to make again in each pass.
    packings: HashMap<Vec<u8>, Rc<[u8]>>,
}

impl<'a> Host<'a> {
    pub fn new(
        main: FileId,
        sources: &'a mut Sources,
        files: &'a dyn Files,
        options: &'a Assembler,
        search: Search,
        texts: &'a Texts,
    ) -> Self {
        let (borrowed, included, binaries, photos, packings) = Default::default();
        Self {
            options,
            sources,
            main,
            files,
            search,
            texts,
            borrowed,
            included,
            binaries,
            photos,
            packings,
        }
    }

    pub fn text(&mut self, file: FileId) -> &'a str {
        let keep = || &**self.texts.files.alloc(Arc::clone(&self.sources[file].text));
        self.borrowed.entry(file).or_insert_with(keep)
    }

    /// Where `text` is, if it is a slice of a file, which is most `likely` the one given.
    pub fn place_of(&self, text: &str, likely: FileId) -> Option<Span> {
        let within = |(&file, whole): (&FileId, &&str)| {
            let start = text.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
            (start < whole.len()).then(|| Span::new(file, start..start + text.len()))
        };
        self.borrowed.get_key_value(&likely).into_iter().chain(&self.borrowed).find_map(within)
    }

    /// Keeps a text that no file holds.
    pub fn keep(&self, text: &str) -> &'a str {
        self.texts.made.alloc_str(text)
    }

    /// The source that `name` means in the file `from`.
    pub fn include(&mut self, from: FileId, name: &str, is_angled: bool) -> Found<FileId> {
        let key = (from, name.to_owned(), is_angled);
        if let Some(known) = self.included.get(&key) {
            return known.clone();
        }
        let sought = self.sought(from, name, is_angled);
        let found = sought.find(self.files, |path| self.sources.load(self.files, path));
        self.included.entry(key).or_insert(found).clone()
    }

    /// The bytes of the file that `name` means in the file `from`.
    pub fn binary(&mut self, from: FileId, name: &str, is_angled: bool) -> Found<Rc<[u8]>> {
        let key = (from, name.to_owned(), is_angled);
        if let Some(known) = self.binaries.get(&key) {
            return known.clone();
        }
        let sought = self.sought(from, name, is_angled);
        let found = sought.find(self.files, |path| self.files.read(path).map(Rc::from));
        self.binaries.entry(key).or_insert(found).clone()
    }

    fn sought<'s>(&self, from: FileId, name: &'s str, is_angled: bool) -> Sought<'s>
    where
        'a: 's,
    {
        let [from, main] = [from, self.main].map(|file| self.sources[file].path.clone());
        let folders = &self.options.include_folders;
        Sought { name, is_angled, search: self.search, from, main, folders }
    }

    /// Decodes what [`Host::binary`] gave.
    pub fn photo(&mut self, png: &Rc<[u8]>) -> Result<Rc<Photo>, PictureError> {
        self.photos.entry(png.as_ptr()).or_insert_with(|| Photo::decode(png).map(Rc::new)).clone()
    }

    pub fn packed(&mut self, data: &[u8]) -> Result<Rc<[u8]>, WrongLength> {
        if !self.packings.contains_key(data) {
            let packed = if self.options.packs_roughly {
                zx0::pack_roughly(data)?.bytes
            } else {
                zx0::pack_or_recall(data)?
            };
            self.packings.insert(data.to_vec(), packed.into());
        }
        Ok(Rc::clone(&self.packings[data]))
    }

    /// The built-in include that describes a machine.
    pub fn builtin(&mut self, computer: Computer) -> FileId {
        let (path, text) = builtin::include(computer);
        self.virtual_file(path, text)
    }

    /// A source that is on no disk.
    pub fn virtual_file(&mut self, name: &str, text: &str) -> FileId {
        let known = self
            .sources
            .iter()
            .find(|(_, file)| file.path == Path::new(name) && *file.text == *text);
        let known = known.map(|(file, _)| file);
        known.unwrap_or_else(|| self.sources.add(name, text))
    }
}

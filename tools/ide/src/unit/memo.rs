//! What is worked out from a file when it is first wanted.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use zxforge_source::FileId;

/// A list for each file.
pub(crate) struct Memo<T>(RefCell<BTreeMap<FileId, Rc<Vec<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T> Memo<T> {
    pub fn get(&self, file: FileId, make: impl FnOnce() -> Vec<T>) -> Rc<Vec<T>> {
        let known = self.0.borrow().get(&file).cloned();
        let list = known.unwrap_or_else(|| Rc::new(make()));
        self.0.borrow_mut().insert(file, Rc::clone(&list));
        list
    }
}

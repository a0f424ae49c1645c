//! A PZX file's notes, which are UTF-8 where a tape's are Latin-1.

/// TZX's number for each key of a header. The title has no key, and comes first.
const KEYS: [(u8, &str); 9] = [
    (1, "Publisher"),
    (2, "Author"),
    (3, "Year"),
    (4, "Language"),
    (5, "Type"),
    (6, "Price"),
    (7, "Protection"),
    (8, "Origin"),
    (COMMENT, "Comment"),
];
const TITLE: u8 = 0;
const COMMENT: u8 = 0xFF;
/// TZX counts the entries, and the bytes of each, in one byte, and all the bytes in two.
const MOST: usize = 254;

pub(super) fn to_latin1(utf8: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(utf8);
    text.chars().map(|c| c.try_into().unwrap_or(b'?')).take(MOST).collect()
}

pub(super) fn to_utf8(latin1: &[u8]) -> Vec<u8> {
    latin1.iter().filter(|&&code| code != 0).copied().map(char::from).collect::<String>().into()
}

/// The entries of [`Block::ArchiveInfo`](crate::Block::ArchiveInfo), from a header's strings.
pub(super) fn read_info(strings: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let mut strings = strings.strip_suffix(&[0]).unwrap_or(strings).split(|&byte| byte == 0);
    let title = strings.next().filter(|title| !title.is_empty());
    let pairs = std::iter::from_fn(|| Some((strings.next()?, strings.next().unwrap_or_default())));
    let entries = pairs.map(|(key, value)| match KEYS.iter().find(|its| its.1.as_bytes() == key) {
        Some(&(number, _)) => (number, to_latin1(value)),
        None => (COMMENT, to_latin1(&[key, b": ", value].concat())),
    });
    title.map(|title| (TITLE, to_latin1(title))).into_iter().chain(entries).take(MOST).collect()
}

pub(super) fn write_info(entries: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let title = entries.iter().position(|&(number, _)| number == TITLE);
    let mut strings = vec![title.map(|at| to_utf8(&entries[at].1)).unwrap_or_default()];
    for (_, (number, value)) in entries.iter().enumerate().filter(|&(at, _)| Some(at) != title) {
        let key = KEYS.iter().find(|its| its.0 == *number).map_or("Comment", |its| its.1);
        strings.extend([key.into(), to_utf8(value)]);
    }
    strings.join(&0)
}

//! Text from a user's files, in what we write.

/// Text with no control code, so that it can neither steer a terminal nor split a record.
pub fn one_line(text: &str) -> String {
    zxforge_source::printable(&text.replace('\t', " ")).replace('\n', "\u{FFFD}")
}

//! The text of a page that was saved, not pasted.

use std::borrow::Cow;

/// Tags that start a new line.
const BLOCKS: [&str; 10] = ["br", "p", "div", "li", "tr", "pre", "h1", "h2", "h3", "h4"];

/// The page without its markup, if it has any.
pub(super) fn plain_text(page: &str) -> Cow<'_, str> {
    let lower = page.to_ascii_lowercase();
    if !["</html>", "</body>", "</pre>", "</code>", "</p>"].iter().any(|tag| lower.contains(tag)) {
        return page.into();
    }
    let mut text = String::new();
    let mut parts = page.split('<');
    unescape(parts.next().unwrap_or(""), &mut text);
    for part in parts {
        let tag = part.split_once('>').and_then(|(tag, rest)| Some((tag_name(tag)?, rest)));
        if let Some((name, rest)) = tag {
            let breaks = BLOCKS.iter().any(|block| block.eq_ignore_ascii_case(name));
            text.extend((breaks && !rest.starts_with('\n')).then_some('\n'));
        } else {
            text.push('<');
        }
        unescape(tag.map_or(part, |(_, rest)| rest), &mut text);
    }
    text.into()
}

/// A careless page leaves `IF A<B THEN … >` unescaped, so a tag must look like one.
fn tag_name(tag: &str) -> Option<&str> {
    let (name, attributes) =
        tag.trim_matches('/').split_once([' ', '\n']).unwrap_or((tag.trim_matches('/'), ""));
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '!' | '-'));
    let key = attributes.split('=').next().unwrap_or("").trim();
    let plausible =
        name.starts_with('!') || !key.contains(' ') && !attributes.contains('\n') || key.is_empty();
    (is_name && plausible).then_some(name)
}

fn unescape(markup: &str, text: &mut String) {
    let mut parts = markup.split('&');
    text.extend(parts.next());
    for part in parts {
        let (c, rest) = part
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)))
            .unwrap_or(('&', part));
        text.push(c);
        text.push_str(rest);
    }
}

fn entity(name: &str) -> Option<char> {
    match name {
        "lt" => Some('<'),
        "gt" => Some('>'),
        "amp" => Some('&'),
        "quot" | "ldquo" | "rdquo" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        "pound" => Some('£'),
        "copy" => Some('©'),
        _ => match name.strip_prefix("#x") {
            Some(hex) => char::from_u32(u32::from_str_radix(hex, 16).ok()?),
            None => char::from_u32(name.strip_prefix('#')?.parse().ok()?),
        },
    }
}

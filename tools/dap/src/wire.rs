//! Messages as they travel: a header with a length, a blank line, and JSON.

use crate::error::{Error, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::io::{self, BufRead, Read, Write};
use zxforge_source::MAX_FILE_BYTES;

const LENGTH: &str = "content-length:";
const LONGEST_HEADER: u64 = 0x10000;

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Request {
    seq: i64,
    pub command: String,
    #[serde(default)]
    arguments: Value,
}

impl Request {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T> {
        let arguments = if self.arguments.is_null() { json!({}) } else { self.arguments.clone() };
        Ok(serde_json::from_value(arguments)?)
    }
}

/// The next request, or what was wrong with the next message, until the input ends.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Request>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&it| it > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        // What is left of a bad message runs on into the next header.
        if let Some((_, number)) = line.rsplit_once(LENGTH) {
            length = number.trim().parse::<u64>().ok();
        }
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
    }
    let Some(length) = length else { return Some(Err(Error::NoLength)) };
    if length > MAX_FILE_BYTES as u64 {
        return Some(Err(Error::TooLarge));
    }
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_err(Error::NotARequest))
}

/// Numbers each message that it sends.
pub(crate) struct Writer<'a> {
    output: &'a mut dyn Write,
    sent: i64,
}

impl<'a> Writer<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, sent: 0 }
    }

    pub fn respond(&mut self, request: &Request, result: Result<Value>) -> io::Result<()> {
        let (success, message, body) = match result {
            Ok(body) => (true, None, body),
            Err(error) => {
                // Braces in a format would be taken for its variables.
                let (text, is_launch) = (error.to_string(), request.command == "launch");
                let variables = json!({ "_text": text });
                let shown = json!({ "id": 1, "format": "{_text}", "variables": variables, "showUser": is_launch });
                (false, Some(text), json!({ "error": shown }))
            }
        };
        self.send(json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": success,
            "message": message,
            "body": body,
        }))
    }

    pub fn event(&mut self, event: &str, body: Value) -> io::Result<()> {
        let mut message = json!({ "type": "event", "event": event });
        message["body"] = body;
        self.send(message)
    }

    fn send(&mut self, mut message: Value) -> io::Result<()> {
        self.sent += 1;
        message["seq"] = self.sent.into();
        drop_nulls(&mut message);
        let text = message.to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
        self.output.flush()
    }
}

/// The protocol leaves out what is not there, except for the `dataId` of what cannot be watched.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, field| !field.is_null() || name == "dataId");
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn a_good_message_is_found_after_any_bad_one() {
        let good = r#"{"seq":1,"command":"threads"}"#;
        let good = format!("Content-Length: {}\r\n\r\n{good}", good.len());
        for (bad, wanted) in [
            ("Content-Length: 2\r\n\r\n{]", "a message is not a request: key must be a string"),
            ("Content-Length: 2\r\n\r\n{}", "a message is not a request: missing field `seq`"),
            ("Content-Length: many\r\n\r\n{}", "a message has no `Content-Length`"),
            ("Hello\r\n\r\n", "a message has no `Content-Length`"),
            ("Content-Length: 99999999999\r\n\r\n{}", "a message is larger than 16 MiB"),
        ] {
            let both = format!("{bad}{good}");
            let mut input = both.as_bytes();
            let error = read(&mut input).unwrap().unwrap_err().to_string();
            assert!(error.starts_with(wanted), "{error}");
            assert_eq!(read(&mut input).unwrap().unwrap().command, "threads");
            assert!(read(&mut input).is_none());
        }
    }
}

//! Intel HEX, as EPROM programmers take it.

use std::fmt::Write;

const LONGEST_RECORD: usize = 16;

#[derive(Clone, Copy)]
enum Record {
    Data = 0,
    End = 1,
    Start = 3,
}

/// The text for runs of bytes, each with its address.
pub fn hex_file(runs: &[(u16, Vec<u8>)], start: Option<u16>) -> Vec<u8> {
    let mut text = String::new();
    for (origin, bytes) in runs {
        for (index, data) in bytes.chunks(LONGEST_RECORD).enumerate() {
            let address = origin.wrapping_add((index * LONGEST_RECORD) as u16);
            add_record(&mut text, Record::Data, address, data);
        }
    }
    if let Some(start) = start {
        add_record(&mut text, Record::Start, 0, &u32::from(start).to_be_bytes());
    }
    add_record(&mut text, Record::End, 0, &[]);
    text.into_bytes()
}

fn add_record(text: &mut String, record: Record, address: u16, data: &[u8]) {
    let [high, low] = address.to_be_bytes();
    let bytes = [&[data.len() as u8, high, low, record as u8], data].concat();
    let checksum = bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_sub(byte));
    text.push(':');
    for byte in bytes.into_iter().chain([checksum]) {
        let _ = write!(text, "{byte:02X}");
    }
    text.push('\n');
}

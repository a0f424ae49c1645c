//! Memory, as bytes and as code.

use crate::adapter::Adapter;
use crate::error::{Error, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

const MEMORY: i64 = 0x10000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Area {
    memory_reference: String,
    #[serde(default)]
    offset: i64,
    #[serde(default)]
    count: u64,
    #[serde(default)]
    data: String,
    #[serde(default)]
    instruction_offset: i64,
    #[serde(default)]
    instruction_count: u64,
}

pub(crate) fn reference(address: u16) -> String {
    format!("0x{address:04X}")
}

/// In hexadecimal after `0x`, and else in decimal.
pub(crate) fn address(reference: &str) -> Result<i64> {
    let hex = reference.strip_prefix("0x").or(reference.strip_prefix("0X"));
    let number = hex.map_or_else(|| reference.parse(), |digits| i64::from_str_radix(digits, 16));
    number.map_err(|_| Error::NotAnAddress(reference.into()))
}

impl Area {
    fn start(&self) -> Result<i64> {
        Ok(address(&self.memory_reference)?.saturating_add(self.offset))
    }
}

impl Adapter<'_> {
    pub fn read_memory(&self, area: &Area) -> Result<Value> {
        let start = area.start()?;
        let end = start.saturating_add_unsigned(area.count);
        let (first, last) = (start.clamp(0, MEMORY), end.clamp(0, MEMORY));
        let bytes = self.debugger()?.machine().peek_bytes(first as u16, (last - first) as usize);
        Ok(json!({
            "address": format!("0x{:04X}", start.max(0)),
            "data": STANDARD.encode(bytes),
            "unreadableBytes": (end > MEMORY).then(|| end - start.max(MEMORY)),
        }))
    }

    pub fn write_memory(&mut self, area: &Area) -> Result<Value> {
        let (start, bytes) =
            (area.start()?, STANDARD.decode(&area.data).map_err(|_| Error::NotBase64)?);
        let start = start.try_into().map_err(|_| Error::NotAnAddress(start.to_string()))?;
        self.stopped_debugger()?.poke(start, &bytes)?;
        Ok(json!({ "bytesWritten": bytes.len() }))
    }

    /// There are always as many as were asked for. Those outside memory are marked so.
    pub fn disassemble(&self, area: &Area) -> Result<Value> {
        let debugger = self.debugger()?;
        let (machine, symbols) = (debugger.machine(), debugger.symbols());
        if area.instruction_count.max(area.instruction_offset.unsigned_abs()) > MEMORY as u64 {
            return Err(Error::TooMany);
        }
        let spot = |at: i64| u16::try_from(at).ok().map(|at| symbols.spot(at, machine));
        let after = |&at: &i64| at + spot(at).map_or(1, |spot| spot.bytes.len() as i64);
        let before = |at: i64| match u16::try_from(at) {
            Ok(address) => at - i64::from(address.wrapping_sub(symbols.before(address, machine))),
            Err(_) => at - 1,
        };
        let start = area.start()?.clamp(-MEMORY, 2 * MEMORY);
        // Going back and then forwards again might miss the start.
        let mut earlier: Vec<_> =
            std::iter::successors(Some(before(start)), |&at| Some(before(at)))
                .take((-area.instruction_offset).max(0) as usize)
                .collect();
        earlier.reverse();
        let later = std::iter::successors(Some(start), |at| Some(after(at)));
        let addresses =
            earlier.into_iter().chain(later.skip(area.instruction_offset.max(0) as usize));
        let described = |at: i64| {
            let Some(spot) = spot(at) else {
                let address = if at < 0 { at.to_string() } else { format!("0x{at:X}") };
                return json!({ "address": address, "instruction": "", "presentationHint": "invalid" });
            };
            let bytes: Vec<_> = spot.bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            json!({
                "address": reference(spot.address),
                "instructionBytes": bytes.join(" "),
                "instruction": spot.text,
                "symbol": symbols.label(spot.address, machine),
                "location": spot.place.as_ref().map(|place| self.source_of(place)),
                "line": spot.place.as_ref().map(|place| self.client.line(place.line)),
            })
        };
        let instructions: Vec<_> =
            addresses.take(area.instruction_count as usize).map(described).collect();
        Ok(json!({ "instructions": instructions }))
    }
}

//! The bits of F.

/// Carry.
pub const C: u8 = 0x01;
/// The last arithmetic was a subtraction.
pub const N: u8 = 0x02;
/// Even parity, or overflow.
pub const PV: u8 = 0x04;
/// Undocumented: usually bit 3 of the result.
pub const X: u8 = 0x08;
/// Carry out of the low digit.
pub const H: u8 = 0x10;
/// Undocumented: usually bit 5 of the result.
pub const Y: u8 = 0x20;
/// Zero.
pub const Z: u8 = 0x40;
/// Sign.
pub const S: u8 = 0x80;

pub(crate) const XY: u8 = X | Y;

#[inline(always)]
pub(crate) const fn when(condition: bool, flags: u8) -> u8 {
    if condition { flags } else { 0 }
}

/// S, Z, X and Y for a result, for making tables.
pub(crate) const fn plain(result: u8) -> u8 {
    result & (S | XY) | when(result == 0, Z)
}

/// The same, from a table.
#[inline(always)]
pub(crate) fn sign_zero(result: u8) -> u8 {
    const FLAGS: &[u8; 256] = &table!(byte => plain(byte));
    FLAGS[usize::from(result)]
}

#[inline(always)]
pub(crate) const fn parity(result: u8) -> u8 {
    when(result.count_ones().is_multiple_of(2), PV)
}

/// S, Z, X, Y and parity for a result.
#[inline(always)]
pub(crate) fn logical(result: u8) -> u8 {
    const FLAGS: &[u8; 256] = &table!(byte => plain(byte) | parity(byte));
    FLAGS[usize::from(result)]
}

/// H, overflow and C, from the carries into each bit of a sum. Overflow is a carry into the sign
/// that does not leave it.
#[inline(always)]
pub(crate) fn of_carries(carries: u16) -> u8 {
    // It is looked up by the carries into bits 1 to 8.
    const FLAGS: &[u8; 256] =
        &table!(byte => byte << 1 & H | when(byte >> 7 != byte >> 6 & 1, PV) | byte >> 7);
    FLAGS[usize::from((carries >> 1) as u8)]
}

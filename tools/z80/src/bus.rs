//! What the CPU is plugged into.

/// One method for each kind of machine cycle. Each lets its T-states pass.
pub trait Bus {
    /// M1, 4 T-states: reads an opcode, then refreshes memory at I and R.
    fn fetch(&mut self, address: u16, refresh: u16) -> u8;

    /// M1 with the HALT pin active, 4 T-states. The CPU ignores what it reads.
    fn halted_fetch(&mut self, address: u16, refresh: u16) {
        self.fetch(address, refresh);
    }

    /// After such a cycle, lets any number more pass at once, and says how many. A bus may, if
    /// nothing can happen in them.
    fn skip_halted_fetches(&mut self, _address: u16) -> u32 {
        0
    }

    /// M1 that acknowledges an interrupt, 6 T-states: reads the byte that the device supplies.
    fn acknowledge(&mut self, refresh: u16) -> u8;

    /// Memory read, 3 T-states.
    fn read(&mut self, address: u16) -> u8;

    /// Memory write, 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// Work inside the CPU, which leaves `address` on the bus.
    fn idle(&mut self, address: u16, t_states: u8);

    /// Port read, 4 T-states.
    fn input(&mut self, port: u16) -> u8;

    /// Port write, 4 T-states.
    fn output(&mut self, port: u16, value: u8);
}

//! Keeps one value while another is worked out: in DE if that is left alone, and else on the stack.

use super::Generator;

impl Generator<'_> {
    /// Keeps the word in HL, and leaves it in DE.
    pub(super) fn keeping_word(&mut self, work: impl FnOnce(&mut Self)) {
        if let Some(code) = self.pushing("push hl", work) {
            self.block.move_hl_to_de();
            self.block.append(code);
        } else {
            emit!(self, "pop de");
        }
    }

    /// Keeps the byte in A, and says which register it is left in.
    pub(super) fn keeping_byte(&mut self, work: impl FnOnce(&mut Self)) -> &'static str {
        if let Some(code) = self.pushing("push af", work) {
            emit!(self, "ld e,a");
            self.block.append(code);
            "e"
        } else {
            emit!(self, "pop bc");
            "b"
        }
    }

    /// Adds a push and some code. If that leaves DE alone it takes both back, and gives the code.
    fn pushing(&mut self, push: &str, work: impl FnOnce(&mut Self)) -> Option<Vec<String>> {
        self.block.instruction(push);
        let start = self.block.length();
        work(self);
        let code = self.block.take_from(start);
        if code.iter().any(|line| may_use_de(line)) {
            self.block.append(code);
            return None;
        }
        self.block.take_from(start - 1);
        Some(code)
    }
}

fn may_use_de(instruction: &str) -> bool {
    let mut words = instruction.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    words.any(|word| matches!(word, "call" | "rst" | "exx" | "ldir" | "lddr" | "d" | "e" | "de"))
}

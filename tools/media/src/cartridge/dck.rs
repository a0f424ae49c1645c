//! A whole cartridge.

use super::{Bank, CHUNK_SIZE, Chunk, DckError, ERASED, HEADER_SIZE, Header, read_dck};

/// A cartridge's chunks, in the order of their banks and numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dck(Vec<Chunk>);

impl FromIterator<Chunk> for Dck {
    fn from_iter<I: IntoIterator<Item = Chunk>>(chunks: I) -> Self {
        let mut chunks = Vec::from_iter(chunks);
        chunks.sort_by_key(|chunk| (chunk.bank, chunk.number));
        Self(chunks)
    }
}

impl Dck {
    /// Reads a DCK file.
    pub fn read(file: &[u8]) -> Result<Self, DckError> {
        read_dck(file).map(Self::from_iter)
    }

    /// The cartridge that an EPROM of up to 64K would make: at 32768 if it opens with an AROS's
    /// header and fits there, and otherwise at 0. Chunks that are all erased are left out.
    pub fn of_eprom(image: &[u8]) -> Option<Self> {
        let at = |address: u16| {
            let first = usize::from(address) / CHUNK_SIZE;
            let chunks = (first..).zip(image.chunks(CHUNK_SIZE));
            let filled = chunks.filter(|(_, bytes)| bytes.iter().any(|&byte| byte != ERASED));
            let dck: Self = filled.map(|(n, bytes)| Chunk::rom(Bank::Dock, n, bytes)).collect();
            (image.len() <= (8 - first) * CHUNK_SIZE && !dck.0.is_empty()).then_some(dck)
        };
        at(Header::AROS_ADDRESS).filter(|dck| dck.header().is_some()).or_else(|| at(0))
    }

    /// Whether some bytes begin as a DCK file does, with a bank and at least one chunk.
    pub fn is_start_of(file: &[u8]) -> bool {
        let Some(header) = file.get(..HEADER_SIZE) else { return false };
        read_dck(header)
            .map_or_else(|error| matches!(error, DckError::Truncated(_)), |all| !all.is_empty())
    }

    /// A DCK file, with one record for each bank that has a chunk.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Vec::new();
        for chunks in self.0.chunk_by(|a, b| a.bank == b.bank) {
            let mut header = [0; HEADER_SIZE];
            header[0] = chunks[0].bank.code();
            for chunk in chunks {
                header[1 + chunk.number] = chunk.code();
            }
            file.extend(header.iter().chain(chunks.iter().flat_map(|chunk| &chunk.contents)));
        }
        file.resize(file.len().max(HEADER_SIZE), 0);
        file
    }

    /// Its chunks.
    pub fn chunks(&self) -> &[Chunk] {
        &self.0
    }

    /// The chunk at an address of the DOCK bank.
    pub fn dock_chunk(&self, address: usize) -> Option<&Chunk> {
        self.0.iter().find(|it| it.bank == Bank::Dock && it.addresses().contains(&address))
    }

    /// All 64K of the DOCK bank. Where nothing has contents, it reads as an erased EPROM does.
    pub fn dock(&self) -> Vec<u8> {
        let mut dock = vec![ERASED; 8 * CHUNK_SIZE];
        for chunk in self.0.iter().filter(|chunk| chunk.bank == Bank::Dock) {
            dock[chunk.addresses().start..][..chunk.contents.len()]
                .copy_from_slice(&chunk.contents);
        }
        dock
    }

    /// The header that the ROM would find.
    pub fn header(&self) -> Option<Header> {
        Header::find(&self.dock())
    }

    /// The address and the contents of the smallest EPROM, of 8, 16, 32 or 64K, that holds it with
    /// each byte on its own address lines. Only the DOCK bank comes out to the cartridge's socket.
    pub fn eprom(&self) -> Option<(u16, Vec<u8>)> {
        let filled: Vec<_> = self.0.iter().filter(|chunk| !chunk.contents.is_empty()).collect();
        let (first, last) = (filled.first()?, filled.last().filter(|it| it.bank == Bank::Dock)?);
        let count = [1, 2, 4, 8].into_iter().find(|n| first.number / n == last.number / n)?;
        let start = first.number / count * count * CHUNK_SIZE;
        Some((start as u16, self.dock()[start..][..count * CHUNK_SIZE].to_vec()))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Start;
    use super::*;

    #[test]
    fn a_file_is_written_as_it_was_read() {
        let chunks = [
            Chunk::ram(Bank::Home, 7, &[]),
            Chunk::rom(Bank::Dock, 5, &[5]),
            Chunk::ram(Bank::Dock, 1, &[1]),
            Chunk::rom(Bank::Exrom, 0, &[]),
        ];
        let dck = Dck::from_iter(chunks);
        let file = dck.to_bytes();
        assert_eq!(file[..10], [0, 0, 3, 0, 0, 0, 2, 0, 0, 1]);
        assert_eq!(file[file.len() - 9..], [255, 0, 0, 0, 0, 0, 0, 0, 1]);
        assert_eq!(Dck::read(&file), Ok(dck));
        assert!(Dck::is_start_of(&file[..9]) && !Dck::is_start_of(&[0; 99]));
        assert!(!Dck::is_start_of(&[0, 1, 5, 0, 0xFE, 0, 0, 0, 0]));
    }

    #[test]
    fn an_eprom_is_the_smallest_that_keeps_each_address() {
        let place = |numbers: &[usize]| {
            let dck: Dck = numbers.iter().map(|&n| Chunk::rom(Bank::Dock, n, &[n as u8])).collect();
            let (address, bytes) = dck.eprom().unwrap();
            assert!(numbers.iter().all(|&n| bytes[n * CHUNK_SIZE % bytes.len()] == n as u8));
            (address, bytes.len() / 1024)
        };
        assert_eq!(place(&[5]), (0xA000, 8));
        assert_eq!(place(&[4, 5]), (0x8000, 16));
        assert_eq!(place(&[5, 6]), (0x8000, 32));
        assert_eq!(place(&[0, 4]), (0, 64));
        assert_eq!(Dck::from_iter([Chunk::rom(Bank::Home, 0, &[])]).eprom(), None);
    }

    #[test]
    fn an_lros_is_found_before_an_aros() {
        let aros = Chunk::rom(Bank::Dock, 4, &[1, 2, 8, 0x80, 0xEF, 1, 0, 0]);
        let lros = Chunk::rom(Bank::Dock, 0, &[0, 1, 0, 0x80, 0xCF]);
        for (chunks, header) in [
            (vec![aros.clone()], Header::new(Start::Basic, 0x8008, 0x10)),
            (vec![aros, lros], Header::new(Start::Lros, 0x8000, 0x30)),
        ] {
            let dck = Dck::from_iter(chunks);
            assert_eq!(dck.header(), Some(header));
            assert!(dck.dock()[header.address().into()..].starts_with(&header.to_bytes()));
        }
    }
}

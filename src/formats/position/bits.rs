//! Numbers packed into bytes, high bit first. Each takes the bits that its greatest value needs.

#[derive(Default)]
pub(super) struct Packer {
    pub bytes: Vec<u8>,
    length: usize,
}

pub(super) struct Unpacker<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Packer {
    pub fn put(&mut self, number: usize, most: usize) {
        for place in (0..width(most)).rev() {
            self.bytes.resize(self.length / 8 + 1, 0);
            self.bytes[self.length / 8] |= ((number >> place & 1) as u8) << (7 - self.length % 8);
            self.length += 1;
        }
    }
}

impl<'a> Unpacker<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    pub fn take(&mut self, most: usize) -> Option<usize> {
        let mut number = 0;
        for _ in 0..width(most) {
            number =
                number << 1 | usize::from(self.bytes.get(self.at / 8)? >> (7 - self.at % 8) & 1);
            self.at += 1;
        }
        (number <= most).then_some(number)
    }
}

fn width(most: usize) -> u32 {
    usize::BITS - most.leading_zeros()
}

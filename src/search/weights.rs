//! Weight files: a name with its version, the count of the numbers, and then the numbers.
//!
//! The name is padded with zeros to 24 bytes. The count has 32 bits, little-endian. Each number has
//! 16 bits in zigzag encoding, and all the low bytes come before all the high ones, which makes a
//! file a quarter smaller under gzip. A network whose layout changes takes a new version.

const NAME_BYTES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WeightsError {
    #[error("its header is not {0}")]
    Header(&'static str),
    #[error("it does not hold exactly {0} weights")]
    Length(usize),
}

/// One kind of weight file.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub name: &'static str,
    pub count: usize,
}

/// The numbers of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Numbers<'a>(&'a [u8]);

impl Numbers<'_> {
    pub const fn get(self, index: usize) -> i16 {
        let zigzag = u16::from_le_bytes([self.0[index], self.0[self.0.len() / 2 + index]]);
        (zigzag >> 1) as i16 ^ -((zigzag & 1) as i16)
    }

    pub fn iter(self) -> impl Iterator<Item = i16> {
        (0..self.0.len() / 2).map(move |index| self.get(index))
    }
}

impl Format {
    /// It is `const`, so that a built-in file can be checked by the compiler.
    pub const fn read(self, bytes: &[u8]) -> Result<Numbers<'_>, WeightsError> {
        let Some((name, rest)) = bytes.split_first_chunk::<NAME_BYTES>() else {
            return Err(WeightsError::Header(self.name));
        };
        let (expected, mut at) = (self.padded_name(), 0);
        while at < NAME_BYTES {
            if name[at] != expected[at] {
                return Err(WeightsError::Header(self.name));
            }
            at += 1;
        }
        match rest.split_first_chunk() {
            Some((count, numbers))
                if u32::from_le_bytes(*count) as usize == self.count
                    && numbers.len() == 2 * self.count =>
            {
                Ok(Numbers(numbers))
            }
            _ => Err(WeightsError::Length(self.count)),
        }
    }

    /// Reads a file that is built in. A bad one fails the build.
    pub const fn built_in(self, bytes: &[u8]) -> Numbers<'_> {
        match self.read(bytes) {
            Ok(numbers) => numbers,
            Err(_) => panic!("a file in weights/ has the wrong header or length"),
        }
    }

    #[cfg(any(test, feature = "train"))]
    pub fn write(self, numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
        let header = self.padded_name().into_iter().chain((self.count as u32).to_le_bytes());
        let zigzag = numbers.into_iter().map(|number| (number << 1 ^ number >> 15).to_le_bytes());
        let (low, high): (Vec<_>, Vec<_>) = zigzag.map(|[low, high]| (low, high)).unzip();
        header.chain(low).chain(high).collect()
    }

    const fn padded_name(self) -> [u8; NAME_BYTES] {
        let mut padded = [0; NAME_BYTES];
        padded.split_at_mut(self.name.len()).0.copy_from_slice(self.name.as_bytes());
        padded
    }
}

#[test]
fn a_file_that_is_cut_padded_or_of_another_kind_is_refused() {
    let format = Format { name: "inarow-test-1", count: 2 };
    let file = format.write([1, i16::MIN]);
    assert_eq!(file[NAME_BYTES..], [2, 0, 0, 0, 2, 255, 0, 255]);
    assert!(format.read(&file).unwrap().iter().eq([1, i16::MIN]));
    assert!((0..file.len()).all(|length| format.read(&file[..length]).is_err()));
    assert_eq!(format.read(&format.write([1, -2, 0])), Err(WeightsError::Length(2)));
    let newer = Format { name: "inarow-test-2", ..format };
    assert_eq!(newer.read(&file), Err(WeightsError::Header("inarow-test-2")));
}

//! Weight files: a name with its version, the count of the numbers, and then the numbers.
//!
//! The name is padded with zeros to 24 bytes. The count has 32 bits and each number 16, both
//! little-endian. A network whose layout changes takes a new version.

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

impl Format {
    /// Each number's bytes. It is `const`, so that a built-in file can be checked by the compiler.
    pub const fn read(self, bytes: &[u8]) -> Result<&[[u8; 2]], WeightsError> {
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
                Ok(numbers.as_chunks().0)
            }
            _ => Err(WeightsError::Length(self.count)),
        }
    }

    /// Reads a file that is built in. A bad one fails the build.
    pub const fn built_in(self, bytes: &[u8]) -> &[[u8; 2]] {
        match self.read(bytes) {
            Ok(numbers) => numbers,
            Err(_) => panic!("a file in weights/ has the wrong header or length"),
        }
    }

    #[cfg(any(test, feature = "train"))]
    pub fn write(self, numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
        let header = self.padded_name().into_iter().chain((self.count as u32).to_le_bytes());
        header.chain(numbers.into_iter().flat_map(i16::to_le_bytes)).collect()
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
    let file = format.write([1, -2]);
    assert_eq!(format.read(&file), Ok(&[[1, 0], [254, 255]][..]));
    assert!((0..file.len()).all(|length| format.read(&file[..length]).is_err()));
    assert_eq!(format.read(&format.write([1, -2, 0])), Err(WeightsError::Length(2)));
    let newer = Format { name: "inarow-test-2", ..format };
    assert_eq!(newer.read(&file), Err(WeightsError::Header("inarow-test-2")));
}

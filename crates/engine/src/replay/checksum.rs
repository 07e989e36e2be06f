//! The checksum of every stored format.

use crc::{CRC_32_ISO_HDLC, Crc};

/// The CRC-32, as in gzip, of `bytes` after those whose checksum is `before`: 0 for none.
///
/// ```
/// use linefall_engine::replay::checksum;
///
/// assert_eq!(checksum(checksum(0, b"1234"), b"56789"), 0xCBF4_3926);
/// ```
pub fn checksum(before: u32, bytes: &[u8]) -> u32 {
    static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let mut digest = CRC.digest_with_initial((!before).reverse_bits());
    digest.update(bytes);
    digest.finalize()
}

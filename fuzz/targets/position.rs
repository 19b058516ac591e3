//! Moves, diagrams, arrays, share codes and links.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use inarow::{Config, Overrides, PositionReader};
use inarow_fuzz::{check_error, check_saved};

/// The fuzzer could never find a checksum by itself.
fn encoded(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode([bytes, &crc32fast::hash(bytes).to_be_bytes()].concat())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let presets = Vec::from_iter(Config::preset_names());
    let config = Config::preset(presets[bytes.len() % presets.len()]).unwrap();
    let text = match bytes {
        [0, code @ ..] => format!("inarow1-{}", encoded(code)),
        [1, details @ ..] => format!("{}.{}", config.game().share_code(), encoded(details)),
        text => String::from_utf8_lossy(text).into_owned(),
    };
    let stated = Overrides::default();
    for reader in
        [PositionReader::new(&config, &stated), PositionReader::continuing(config.game(), &stated)]
    {
        reader.read_pasted(&text, &config).map_or_else(check_error, |saved| check_saved(&saved));
    }
});

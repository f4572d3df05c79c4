//! Sizes and ages as people type them.

use bytesize::ByteSize;
use orebit_server::Keep;

/// A size that has its unit.
pub fn size(text: &str) -> Result<u64, String> {
    let size = text.trim().parse::<ByteSize>().ok().filter(|_| text.contains(char::is_alphabetic));
    let size = size.map(|size| size.as_u64()).filter(|&bytes| bytes > 0);
    size.ok_or_else(|| "give a size above 0 with its unit, such as 64MiB or 20GB".into())
}

pub fn keep(text: &str) -> Result<Keep, String> {
    let age =
        humantime::parse_duration(&text.trim().to_lowercase()).ok().filter(|age| !age.is_zero());
    match (size(text), age) {
        _ if text.trim().eq_ignore_ascii_case("all") => Ok(Keep::All),
        (Ok(_), Some(_)) => Err("that could be a size or an age: write MB, min or months".into()),
        (Ok(bytes), None) => Ok(Keep::Bytes(bytes)),
        (Err(_), Some(age)) => Ok(Keep::Age(age)),
        (Err(_), None) => Err("give a size such as 20GB, or an age such as 12h or 30d".into()),
    }
}

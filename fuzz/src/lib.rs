//! What the targets share.

/// The fuzzer's bytes as they are, or as changes to a sound `sample`, which gets past the first checks at once.
pub fn raw_or_changed(sample: &[u8], input: &[u8]) -> Vec<u8> {
    let Some((mode, rest)) = input.split_first() else { return Vec::new() };
    if mode & 1 == 0 {
        return rest.to_vec();
    }
    let mut bytes = sample.to_vec();
    for &[a, b, c, value] in rest.as_chunks().0 {
        let at = u32::from_le_bytes([a, b, c & 127, 0]) as usize % bytes.len();
        if c < 128 { bytes[at] = value } else { bytes.truncate(at + 1) }
    }
    bytes
}

/// `sample`, with a stretch of it replaced by the fuzzer's text.
pub fn text_from(sample: &str, input: &[u8]) -> String {
    let (sample, [a, b, len, text @ ..]) = (sample.as_bytes(), input) else { return String::new() };
    let (before, rest) = sample.split_at(usize::from(u16::from_le_bytes([*a, *b])) % sample.len());
    String::from_utf8_lossy(&[before, text, rest.get(usize::from(*len)..).unwrap_or_default()].concat()).into_owned()
}

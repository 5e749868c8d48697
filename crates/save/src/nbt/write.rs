//! Tags to big-endian bytes.

use worldloom_model::nbt::{Strings, kind};
use worldloom_model::{Compound, Tag};

/// The bytes of a document whose unnamed root is `root`.
///
/// A string is cut at the format's 65,535 bytes, and a list keeps only the tags that have the type of its first.
pub fn write(root: &Compound) -> Vec<u8> {
    write_with(root, Strings::Decoded)
}

/// The same, for tags whose strings were read in this way.
pub(crate) fn write_with(root: &Compound, strings: Strings) -> Vec<u8> {
    let mut writer = Writer { strings, ..Writer::root() };
    writer.entries(root);
    writer.close();
    writer.bytes
}

/// Writes tags one by one, so that a chunk's arrays need not be copied into a tree first.
#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    strings: Strings,
    /// Whether an empty list has no type, as from Java 1.7.
    is_modern: bool,
}

impl Writer {
    /// A document whose root is open.
    pub(crate) fn root() -> Self {
        let mut writer = Self::default();
        writer.open("");
        writer
    }

    /// The same, for a release of named states.
    pub(crate) fn modern_root() -> Self {
        Self { is_modern: true, ..Self::root() }
    }

    pub(crate) fn reserve(&mut self, len: usize) {
        self.bytes.reserve(len);
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Starts a compound.
    pub(crate) fn open(&mut self, name: &str) {
        self.head(kind::COMPOUND, name);
    }

    /// Starts a list of `count` compounds, each of which is its entries and a [`close`](Self::close).
    pub(crate) fn open_list(&mut self, name: &str, count: usize) {
        self.head(kind::LIST, name);
        self.list_head((count > 0).then_some(kind::COMPOUND), count);
    }

    /// Ends a compound.
    pub(crate) fn close(&mut self) {
        self.bytes.push(kind::END);
    }

    pub(crate) fn put(&mut self, name: &str, tag: impl Into<Tag>) {
        self.entry(name, &tag.into());
    }

    /// Writes a byte array of length `len`: `bytes` from `start` on, and `filler` where they run out.
    pub(crate) fn put_bytes(&mut self, name: &str, bytes: &[u8], start: usize, len: usize, filler: u8) {
        self.head(kind::BYTE_ARRAY, name);
        self.count(len);
        let end = self.bytes.len() + len;
        self.bytes.extend(&bytes[start.min(bytes.len())..(start + len).min(bytes.len())]);
        self.bytes.resize(end, filler);
    }

    pub(crate) fn put_text(&mut self, name: &str, text: &str) {
        self.head(kind::STRING, name);
        self.string(text);
    }

    pub(crate) fn put_texts<'a>(&mut self, name: &str, texts: impl ExactSizeIterator<Item = &'a str>) {
        self.head(kind::LIST, name);
        self.list_head(Some(kind::STRING), texts.len());
        texts.for_each(|text| self.string(text));
    }

    pub(crate) fn put_longs(&mut self, name: &str, longs: &[u64]) {
        self.head(kind::LONG_ARRAY, name);
        self.count(longs.len());
        self.bytes.extend(longs.iter().flat_map(|long| long.to_be_bytes()));
    }

    pub(crate) fn entries(&mut self, tags: &Compound) {
        tags.iter().for_each(|(name, tag)| self.entry(name, tag));
    }

    fn entry(&mut self, name: &str, tag: &Tag) {
        self.head(kind_of(tag), name);
        self.payload(tag);
    }

    fn head(&mut self, kind: u8, name: &str) {
        self.bytes.push(kind);
        self.string(name);
    }

    fn list_head(&mut self, kind: Option<u8>, count: usize) {
        // PARITY: games before 1.7 call an empty list a list of bytes.
        self.bytes.push(kind.unwrap_or(if self.is_modern { kind::END } else { kind::BYTE }));
        self.count(count);
    }

    fn count(&mut self, count: usize) {
        self.bytes.extend((count as u32).to_be_bytes());
    }

    fn string(&mut self, text: &str) {
        let bytes = match self.strings {
            // Nearly every string is a short id.
            _ if text.len() <= u16::MAX.into() && text.bytes().all(|byte| matches!(byte, 1..0x80)) => {
                self.bytes.extend((text.len() as u16).to_be_bytes());
                return self.bytes.extend(text.as_bytes());
            }
            Strings::Decoded => cesu8::to_java_cesu8(text),
            Strings::Verbatim => text.chars().map(|byte| byte as u8).collect(),
        };
        let starts_a_character = |at: &usize| bytes.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
        let len = (0..=bytes.len().min(u16::MAX.into())).rfind(starts_a_character).unwrap_or(0);
        self.bytes.extend((len as u16).to_be_bytes());
        self.bytes.extend(&bytes[..len]);
    }

    fn payload(&mut self, tag: &Tag) {
        match tag {
            Tag::Byte(value) => self.bytes.extend(value.to_be_bytes()),
            Tag::Short(value) => self.bytes.extend(value.to_be_bytes()),
            Tag::Int(value) => self.bytes.extend(value.to_be_bytes()),
            Tag::Long(value) => self.bytes.extend(value.to_be_bytes()),
            Tag::Float(value) => self.bytes.extend(value.to_be_bytes()),
            Tag::Double(value) => self.bytes.extend(value.to_be_bytes()),
            Tag::String(text) => self.string(text),
            Tag::ByteArray(bytes) => {
                self.count(bytes.len());
                self.bytes.extend(bytes);
            }
            Tag::IntArray(values) => {
                self.count(values.len());
                self.bytes.extend(values.iter().flat_map(|value| value.to_be_bytes()));
            }
            Tag::LongArray(values) => {
                self.count(values.len());
                self.bytes.extend(values.iter().flat_map(|value| value.to_be_bytes()));
            }
            Tag::List(tags) => {
                let kind = tags.first().map(kind_of);
                let kept = tags.iter().filter(|tag| Some(kind_of(tag)) == kind);
                self.list_head(kind, kept.clone().count());
                kept.for_each(|tag| self.payload(tag));
            }
            Tag::Compound(tags) => {
                self.entries(tags);
                self.close();
            }
        }
    }
}

fn kind_of(tag: &Tag) -> u8 {
    match tag {
        Tag::Byte(_) => kind::BYTE,
        Tag::Short(_) => kind::SHORT,
        Tag::Int(_) => kind::INT,
        Tag::Long(_) => kind::LONG,
        Tag::Float(_) => kind::FLOAT,
        Tag::Double(_) => kind::DOUBLE,
        Tag::ByteArray(_) => kind::BYTE_ARRAY,
        Tag::String(_) => kind::STRING,
        Tag::List(_) => kind::LIST,
        Tag::Compound(_) => kind::COMPOUND,
        Tag::IntArray(_) => kind::INT_ARRAY,
        Tag::LongArray(_) => kind::LONG_ARRAY,
    }
}

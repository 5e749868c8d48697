//! The frames in which the Xbox 360 packs its file and each chunk with LZX.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use lzxd::{Lzxd, MAX_CHUNK_SIZE, WindowSize};

/// Reads what a stream of frames unpacks to.
pub(super) struct LzxDecoder<R> {
    frames: R,
    lzx: Lzxd,
    /// The part of the last frame that has not been read.
    unread: VecDeque<u8>,
    has_ended: bool,
}

impl<R: BufRead> LzxDecoder<R> {
    pub(super) fn new(frames: R) -> Self {
        Self { frames, lzx: Lzxd::new(WindowSize::KB128), unread: VecDeque::new(), has_ended: false }
    }

    /// A frame is its packed size and its data, and unpacks to 32 KiB. The last has `FF` and its unpacked size first.
    fn unpack_frame(&mut self) -> io::Result<()> {
        let mut unpacked_len = MAX_CHUNK_SIZE;
        match self.frames.fill_buf()?.first() {
            None => {
                self.has_ended = true;
                return Ok(());
            }
            Some(0xff) => {
                self.frames.consume(1);
                unpacked_len = self.size()?;
            }
            Some(_) => {}
        }
        let mut packed = vec![0; self.size()?];
        self.frames.read_exact(&mut packed).map_err(cut_off)?;
        self.has_ended = packed.is_empty() || unpacked_len < MAX_CHUNK_SIZE;
        if !packed.is_empty() {
            self.unread.extend(self.lzx.decompress_next(&packed, unpacked_len).map_err(io::Error::other)?);
        }
        Ok(())
    }

    fn size(&mut self) -> io::Result<usize> {
        let mut size = [0; 2];
        self.frames.read_exact(&mut size).map_err(cut_off)?;
        Ok(u16::from_be_bytes(size).into())
    }
}

impl<R: BufRead> Read for LzxDecoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() && !self.has_ended {
            self.unpack_frame()?;
        }
        self.unread.read(buffer)
    }
}

fn cut_off(cause: io::Error) -> io::Error {
    if cause.kind() == io::ErrorKind::UnexpectedEof { io::Error::other("it ends inside an LZX frame") } else { cause }
}

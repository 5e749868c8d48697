//! Small things drawn over a picture while its rows stream by.

use font8x8::legacy::BASIC_LEGACY;

use crate::colour::{BLACK, Rgb, mix};
use crate::marker::Symbol;

/// The side of a letter, in dots.
pub(crate) const LETTER: i32 = 8;

#[derive(Clone, Copy)]
pub(crate) enum Paint {
    Solid(Rgb),
    /// Darkens what is below by this share.
    Shade(f32),
    /// Moves what is below toward a colour by this share.
    Tint(Rgb, f32),
    /// One of ASCII's characters.
    Letter(u8, Rgb),
    Symbol(Symbol),
}

/// A rectangle of pixels, which may reach past the picture.
#[derive(Clone, Copy)]
pub(crate) struct Sprite {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) paint: Paint,
}

impl Sprite {
    pub(crate) fn square(x: i32, y: i32, side: i32, paint: Paint) -> Self {
        Self { x, y, width: side, height: side, paint }
    }

    fn draw(&self, y: i32, row: &mut [Rgb]) {
        let down = y - self.y;
        for x in self.x.max(0)..(self.x + self.width).min(row.len() as i32) {
            let (across, pixel) = (x - self.x, &mut row[x as usize]);
            *pixel = match self.paint {
                Paint::Solid(colour) => colour,
                Paint::Shade(share) => mix(*pixel, BLACK, share),
                Paint::Tint(colour, share) => mix(*pixel, colour, share),
                Paint::Letter(letter, colour) => {
                    let dots = BASIC_LEGACY[usize::from(letter)][(down * LETTER / self.height) as usize];
                    if dots >> (across * LETTER / self.width) & 1 == 1 { colour } else { *pixel }
                }
                Paint::Symbol(symbol) => symbol.colour_at(across, down, self.width).unwrap_or(*pixel),
            };
        }
    }
}

/// A line of text whose dots are `dot` pixels wide.
pub(crate) fn text(text: &str, x: i32, y: i32, dot: i32, colour: Rgb) -> impl Iterator<Item = Sprite> {
    (0..).zip(text.chars()).map(move |(index, letter)| {
        let letter = if letter.is_ascii() { letter as u8 } else { b'?' };
        Sprite::square(x + index * LETTER * dot, y, LETTER * dot, Paint::Letter(letter, colour))
    })
}

/// Breaks a text between words, into lines of at most so many letters.
pub(crate) fn wrap(text: &str, letters: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| ((line.len() + word.len()) as i32) < letters) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// A set of sprites, of which later ones are drawn over earlier ones.
pub(crate) struct SpriteOverlay {
    sprites: Vec<Sprite>,
    /// The indices of the sprites that start below the current row, with the next to start at the end.
    waiting: Vec<usize>,
    showing: Vec<usize>,
}

impl SpriteOverlay {
    pub(crate) fn new(sprites: Vec<Sprite>) -> Self {
        let mut waiting: Vec<_> = (0..sprites.len()).collect();
        waiting.sort_unstable_by_key(|&sprite| std::cmp::Reverse(sprites[sprite].y));
        Self { sprites, waiting, showing: Vec::new() }
    }

    /// Draws over the next row down.
    pub(crate) fn draw(&mut self, y: i32, row: &mut [Rgb]) {
        while let Some(sprite) = self.waiting.pop_if(|sprite| self.sprites[*sprite].y <= y) {
            self.showing.push(sprite);
        }
        self.showing.retain(|&sprite| y < self.sprites[sprite].y + self.sprites[sprite].height);
        self.showing.sort();
        self.showing.iter().for_each(|&sprite| self.sprites[sprite].draw(y, row));
    }
}

//! A game as a scene: a column for each place, water between them, and the boat.

use super::Game;
use super::puzzle::KindId;
use crate::svg::{escaped, themed};

/// The room for one traveller, and for the name of a place.
const WIDE: f64 = 80.0;
const TALL: f64 = 84.0;
const HEAD: f64 = 44.0;

/// Travellers stand two abreast.
const BANK: f64 = 2.0 * WIDE + 16.0;
const WATER: f64 = 3.0 * WIDE;

/// More of one kind than this are drawn as one, with their number.
const CROWD: u32 = 6;

const TINTS: [u32; 8] =
    [0xffe3a3, 0xd5e3ff, 0xffd6d6, 0xd9f2c4, 0xecd9ff, 0xc8f0ec, 0xffdcb8, 0xe6e6e6];

/// Those who often cross rivers. Anyone else is shown by an initial.
const FACES: &str = "farmer 🧑‍🌾 wolf 🐺 goat 🐐 cabbage 🥬 fox 🦊 goose 🪿 beans 🫘 chicken 🐔 hen 🐔 corn 🌽 grain 🌾 \
                     sheep 🐑 dog 🐕 lion 🦁 mother 👩 father 👨 daughter 👧 son 👦 adult 🧑 child 🧒 policeman 👮 thief 🦹";

impl Game<'_> {
    /// The scene with a load in the boat, as an SVG for a web page, whose `color-scheme` it follows.
    ///
    /// Each traveller is a group with its `data-kind`, an `aria-label`, and a `data-at` of `boat`, `quay` for the
    /// place where the boat is, or `away`. The hull has `data-at="water"`.
    pub fn picture(&self, load: &[u32]) -> String {
        let (places, here) = (&self.puzzle.places, &self.banks[self.boat]);
        let aboard = Vec::from_iter(
            here.iter().enumerate().map(|(id, &it)| it.min(*load.get(id).unwrap_or(&0))),
        );
        let (everyone, mut scene) =
            (self.tokens(&Vec::from_iter(self.puzzle.kinds.iter().map(|it| it.count))), Vec::new());
        let height = HEAD + TALL * (everyone.len().div_ceil(2).max(3) as f64 + 0.5);
        let width = places.len() as f64 * (BANK + WATER) - WATER;
        scene.push(format!(
            r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
            themed(0xb9dcf5)
        ));

        let mut travellers = Vec::new();
        for (place, name) in places.iter().enumerate() {
            let left = place as f64 * (BANK + WATER);
            scene.push(format!(
                r#"<rect x="{left}" width="{BANK}" height="{height}" fill="{}"/>"#,
                themed(0xe3edcf)
            ));
            scene.push(label(name, (left + BANK / 2.0, 28.0), 20.0, BANK));
            scene.extend((place > 0).then(|| ripples(left - WATER, height)));
            let (mut ashore, is_quay) = (self.banks[place].clone(), place == self.boat);
            ashore
                .iter_mut()
                .zip(&aboard)
                .filter(|_| is_quay)
                .for_each(|(count, gone)| *count -= gone);
            let at = if is_quay { "quay" } else { "away" };
            travellers.extend(self.group(
                &ashore,
                (left + BANK / 2.0, HEAD),
                at,
                &format!("at {name}"),
            ));
        }

        let side = if self.boat == 0 { BANK + WIDE + 10.0 } else { -WIDE - 10.0 };
        let rows = self.tokens(&aboard).len().div_ceil(2).max(1) as f64;
        let (middle, top) =
            (self.boat as f64 * (BANK + WATER) + side, (height - TALL * rows) / 2.0 - 10.0);
        scene.push(format!(
            r##"<path data-at="water" transform="translate({middle} {})" d="M-88 0H88Q76 30 54 30H-54Q-76 30-88 0Z" fill="#9a6433"/>"##,
            top + TALL * rows
        ));
        travellers.extend(self.group(&aboard, (middle, top), "boat", "in the boat"));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" text-anchor="middle" fill="{}">{}{}</svg>"#,
            themed(0x101820),
            scene.concat(),
            travellers.concat()
        )
    }

    /// What is drawn for some counts: a kind, and how many of it.
    fn tokens(&self, counts: &[u32]) -> Vec<(KindId, u32)> {
        let tokens = counts.iter().enumerate().flat_map(|(id, &count)| {
            let each = if self.puzzle.kinds[id].count > CROWD { count.max(1) } else { 1 };
            std::iter::repeat_n((id, each), (count / each) as usize)
        });
        tokens.collect()
    }

    /// Some travellers, in rows that hang from a point.
    fn group(
        &self,
        counts: &[u32],
        (middle, top): (f64, f64),
        at: &str,
        whereabouts: &str,
    ) -> Vec<String> {
        let token = |(index, (id, count)): (usize, (KindId, u32))| {
            let name = &self.puzzle.kinds[id].name;
            let words = Vec::from_iter(FACES.split(' '));
            let face = words.chunks(2).find(|pair| pair[0].eq_ignore_ascii_case(name));
            let face = face
                .map_or(String::from_iter(name.chars().take(1)).to_uppercase(), |pair| {
                    pair[1].into()
                });
            let name = if count > 1 { format!("{count} × {name}") } else { name.clone() };
            format!(
                r#"<g data-kind="{id}" data-at="{at}" aria-label="{}" transform="translate({} {})"><circle r="29" fill="{}" stroke="{}"/>{}{}</g>"#,
                escaped(&format!("{name}, {whereabouts}")),
                middle + WIDE * ((index % 2) as f64 - 0.5),
                top + TALL * (index / 2) as f64 + 32.0,
                themed(TINTS[id % TINTS.len()]),
                themed(0x707880),
                label(&face, (0.0, 11.0), 32.0, f64::MAX),
                label(&name, (0.0, 45.0), 15.0, WIDE)
            )
        };
        self.tokens(counts).into_iter().enumerate().map(token).collect()
    }
}

/// Text that shrinks to fit a width, in whatever font a reader has.
fn label(text: &str, (x, y): (f64, f64), size: f64, room: f64) -> String {
    let size = size.min(room / (0.58 * text.chars().count() as f64));
    format!(r#"<text x="{x}" y="{y}" font-size="{size:.1}">{}</text>"#, escaped(text))
}

fn ripples(left: f64, height: f64) -> String {
    let ripple = |row: u32| {
        format!("M{} {}q9-8 18 0t18 0t18 0", left + f64::from(20 + row * 67 % 150), 26 + 44 * row)
    };
    let path = String::from_iter((0..height as u32 / 44).map(ripple));
    format!(r#"<path d="{path}" fill="none" stroke="{}" stroke-width="2"/>"#, themed(0x8cc0e8))
}

// A Hitfire bot in Rust. Change `score`, build it with `hitfire bot build`, and then see whether
// it got better with `hitfire arena`.
//
// Standard output carries your answers, one JSON object a line. Log with eprintln!.
//
// `legal` lists the moves that you may make, such as {"do":"play","card":"red-7"} or {"do":"hit"}.
// `view` is all that your seat can see: hand, top, color, seat, direction, counts, totals,
// discards, pile, rules, and presses (in Blast, slots).
//
// This file needs no crate. For serde_json and others, move it into a Cargo project and upload
// what `cargo build --release --target wasm32-wasip1` makes.

use std::io::{self, BufRead};

/// Return one entry of `legal`. Each already calls UNO when it has to.
fn choose<'a>(view: Json, legal: Vec<Json<'a>>) -> Json<'a> {
    let (hand, counts) = (view.field("hand").items(), view.field("counts").items());
    legal.into_iter().min_by_key(|&entry| -score(&hand, &counts, entry)).unwrap()
}

fn score(hand: &[Json], counts: &[Json], entry: Json) -> i64 {
    match entry.field("do").text() {
        "play" | "open" => {}
        "challenge" => return -1001,
        _ => return -1000,
    }
    let card = entry.get("card").map_or("wild", Json::text);
    let color = entry.get("color").map_or(card.split('-').next().unwrap(), Json::text);

    // Stay in the colour that you hold most of.
    let mut points = hand.iter().filter(|held| held.text().starts_with(color)).count() as i64;
    // A wild always fits, so keep it for when nothing else does.
    if card.starts_with("wild") {
        points -= 100;
    }
    // Aim at whoever is closest to going out.
    if let Some(target) = entry.get("target") {
        points -= counts[target.number() as usize].number();
    }
    points
}

fn main() {
    for line in io::stdin().lock().lines() {
        let line = line.unwrap();
        let message = Json(line.trim());
        if message.field("type").text() == "turn" {
            let chosen = choose(message.field("view"), message.field("legal").items());
            println!("{{\"id\":{},\"move\":{}}}", message.field("id").0, chosen.0);
        }
    }
}

/// The text of one JSON value.
#[derive(Clone, Copy)]
struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    fn text(self) -> &'a str {
        self.0.trim_matches('"')
    }

    fn number(self) -> i64 {
        self.0.parse().unwrap()
    }

    fn get(self, name: &str) -> Option<Json<'a>> {
        self.items().chunks(2).find(|pair| pair[0].text() == name).map(|pair| pair[1])
    }

    fn field(self, name: &str) -> Json<'a> {
        self.get(name).expect(name)
    }

    /// The items of a list, or the keys and values of an object in turn.
    fn items(self) -> Vec<Json<'a>> {
        let inside = &self.0[1..self.0.len() - 1];
        let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
        let (mut quoted, mut escaped) = (false, false);
        for (at, byte) in inside.bytes().enumerate() {
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => quoted = !quoted,
                _ if quoted => {}
                b'{' | b'[' => depth += 1,
                b'}' | b']' => depth -= 1,
                b',' | b':' if depth == 0 => {
                    items.push(Json(inside[start..at].trim()));
                    start = at + 1;
                }
                _ => {}
            }
        }
        if !inside.trim().is_empty() {
            items.push(Json(inside[start..].trim()));
        }
        items
    }
}

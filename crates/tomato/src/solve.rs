//! One search with two gaits, chosen by the shape of its front: the tomatoes that ripened last.
//!
//! A wide front is *swept*: shifts of whole words advance a block of 512 cells at once. A thin
//! front would leave those blocks nearly empty, so it is *walked*, word by word.

mod sweep;
mod walk;

use crate::parse::{Tomatoes, BLOCK};
use crate::plane::Plane;

struct Search {
    height: usize,
    unripe: Plane,
    /// The front. Older ripe tomatoes may linger here: nothing beside them is left to ripen.
    front: Plane,
    /// The first word of each block that the front touches.
    blocks: Vec<usize>,
    days: i32,
}

pub fn days_until_ripe(tomatoes: Tomatoes) -> i32 {
    let Tomatoes { height, unripe, ripe: front, ripe_blocks: blocks, .. } = tomatoes;
    let (mut spare, mut marks) = (Plane::new(front.len(), 2), vec![false; front.len() / BLOCK]);
    let mut search = Search { height, unripe, front, blocks, days: 0 };
    while !search.blocks.is_empty() {
        let busy =
            |&at: &usize| search.front[at..][..BLOCK].iter().filter(|&&word| word != 0).count();
        let words: usize = search.blocks.iter().map(busy).sum();
        // A word costs a walk what a block costs a sweep, which takes in neighbours too.
        if words > (2 * search.blocks.len() + 6).min(marks.len() / 2) {
            search.sweep(&mut spare, &mut marks);
        } else {
            search.walk();
        }
    }
    if union(&search.unripe) == 0 {
        search.days
    } else {
        -1
    }
}

fn union(words: &[u32]) -> u32 {
    words.iter().fold(0, |all, word| all | word)
}

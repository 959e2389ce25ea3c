use crate::bits::Bits;
use crate::Wall;

pub fn days_until_joined(wall: Wall) -> usize {
    let fastest = wall.cells().iter().fold(0, |fastest, &speed| speed.max(fastest));
    let by_speed: Vec<Bits> = (1..=fastest).map(|speed| Bits::of(&wall, speed)).collect();
    first_day(|day| cover_after(&by_speed, day).map_or(true, Bits::forms_one_clump))
}

/// The mold after `days`, if there is any.
///
/// The fastest kind is drawn first, and all that is drawn grows by `days` after each kind. So
/// speed `k` grows `k` times.
fn cover_after(by_speed: &[Bits], days: usize) -> Option<Bits> {
    let mut cover = by_speed.last()?.clone();
    for kind in by_speed.iter().rev() {
        cover.add(kind);
        cover.grow(days);
    }
    Some(cover)
}

/// The first day on which `holds` is true, given that it then stays true.
fn first_day(holds: impl Fn(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, 0);
    while !holds(high) {
        (low, high) = (high + 1, 2 * high + 1);
    }
    while low < high {
        let middle = (low + high) / 2;
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

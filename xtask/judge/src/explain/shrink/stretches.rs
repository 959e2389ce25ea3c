//! Chooses which stretches of rows, cells or cases are worth a run.

use std::ops::Range;

use super::input::Input;

/// Up to this many items, no stretch is skipped.
const FEW_ITEMS: usize = 24;
/// About how many stretches of one length are tried among more items than that.
const SPREAD: usize = 12;
/// In a large input, a stretch must be at least one part in this many.
const LARGE_PARTS: usize = 8;

/// Stretches of `length` items out of `total`, side by side or spread out, and never all the items.
/// The last comes first, since removing it moves nothing else.
pub fn stretches(input: &Input, total: usize, length: usize) -> Vec<Range<usize>> {
    if length >= total || (input.is_large() && length < total / LARGE_PARTS) {
        return Vec::new();
    }
    let step = if total <= FEW_ITEMS { length } else { length.max(total / SPREAD) };
    with_step(total, length, step)
}

/// Every stretch of `length` items out of `total`, but never all the items.
pub fn every_stretch(total: usize, length: usize) -> Vec<Range<usize>> {
    if length >= total {
        return Vec::new();
    }
    with_step(total, length, 1)
}

fn with_step(total: usize, length: usize, step: usize) -> Vec<Range<usize>> {
    let last = total - length;
    let starts = std::iter::once(last).chain((0..last).step_by(step));
    starts.map(|start| start..start + length).collect()
}

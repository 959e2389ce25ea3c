use std::mem::{replace, swap};

use super::{union, Plane, Search, BLOCK};

impl Search {
    /// Advances `BLOCK` days, in which the front cannot get past the blocks around it.
    pub fn sweep(&mut self, spare: &mut Plane, marks: &mut [bool]) {
        self.widen(marks);
        for _ in 0..BLOCK {
            if !self.sweep_day(spare) {
                return self.blocks.clear();
            }
            swap(&mut self.front, spare);
            self.days += 1;
        }
        self.blocks.retain(|&at| union(&self.front[at..][..BLOCK]) != 0);
    }

    /// Turns `blocks` into those in the front's reach that have anything unripe.
    fn widen(&mut self, marks: &mut [bool]) {
        let mut near = Vec::new();
        for &at in &self.blocks {
            let columns = union(&self.front[at..][..BLOCK]) as usize;
            let left = if columns % (1 << BLOCK) != 0 { at - self.height } else { at };
            let right = if columns >> (32 - BLOCK) != 0 { at + self.height } else { at };
            for middle in [left, at, right] {
                for block in [middle - BLOCK, middle, middle + BLOCK] {
                    if !replace(&mut marks[block / BLOCK], true) {
                        near.push(block);
                    }
                }
            }
        }
        near.iter().for_each(|block| marks[block / BLOCK] = false);
        near.retain(|&at| union(&self.unripe[at..][..BLOCK]) != 0);
        self.blocks = near;
    }

    /// Writes tomorrow's front to `next`, and says whether there is one.
    #[allow(unsafe_code)]
    fn sweep_day(&mut self, next: &mut [u32]) -> bool {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { self.ripen_with_avx2(next) };
        }
        self.ripen(next)
    }

    /// [`Self::ripen`], eight rows at a time.
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    #[target_feature(enable = "avx2")]
    unsafe fn ripen_with_avx2(&mut self, next: &mut [u32]) -> bool {
        use std::arch::x86_64::{_mm256_or_si256 as or, *};
        let (front, unripe, height) = (&self.front[..], &mut self.unripe[..], self.height);
        let inside =
            height..front.len().min(unripe.len()).min(next.len()).saturating_sub(height + BLOCK);
        let mut any = _mm256_setzero_si256();
        for &block in &self.blocks {
            assert!(height > 0 && inside.contains(&block));
            for at in [block, block + 8] {
                // SAFETY: all words within `height` of a block that is `inside` exist.
                let load =
                    |words: &[u32], at: usize| _mm256_loadu_si256(words.as_ptr().add(at).cast());
                let (left, here, right) =
                    (load(front, at - height), load(front, at), load(front, at + height));
                let from_left = or(_mm256_slli_epi32(here, 1), _mm256_srli_epi32(left, 31));
                let from_right = or(_mm256_srli_epi32(here, 1), _mm256_slli_epi32(right, 31));
                let near =
                    or(or(from_left, from_right), or(load(front, at - 1), load(front, at + 1)));
                let old = load(unripe, at);
                let fresh = _mm256_and_si256(near, old);
                _mm256_storeu_si256(next.as_mut_ptr().add(at).cast(), fresh);
                _mm256_storeu_si256(
                    unripe.as_mut_ptr().add(at).cast(),
                    _mm256_xor_si256(old, fresh),
                );
                any = or(any, fresh);
            }
        }
        _mm256_testz_si256(any, any) == 0
    }

    fn ripen(&mut self, next: &mut [u32]) -> bool {
        let (front, height, mut any) = (&self.front[..], self.height, 0);
        for &at in &self.blocks {
            let (left, right) = (&front[at - height..][..BLOCK], &front[at + height..][..BLOCK]);
            let (strip, unripe) = (&front[at - 1..][..BLOCK + 2], &mut self.unripe[at..][..BLOCK]);
            let mut fresh = [0; BLOCK];
            for i in 0..BLOCK {
                let beside = strip[i + 1] << 1 | strip[i + 1] >> 1 | left[i] >> 31 | right[i] << 31;
                fresh[i] = (strip[i] | beside | strip[i + 2]) & unripe[i];
            }
            unripe.iter_mut().zip(&fresh).for_each(|(word, fresh)| *word ^= fresh);
            next[at..][..BLOCK].copy_from_slice(&fresh);
            any |= union(&fresh);
        }
        any != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_sweep_equals_the_portable_one() {
        let (height, mut rng) = (4 * BLOCK, gridkit::local::Rng::new(1));
        let mut noise = || -> Vec<u32> {
            (0..4 * height).map(|_| rng.within(0..=u32::MAX as usize) as u32).collect()
        };
        for _ in 0..100 {
            let (unripe, front) = (noise(), noise());
            let after = |day: fn(&mut Search, &mut [u32]) -> bool| {
                let blocks = vec![height + BLOCK, height + 2 * BLOCK, 2 * height + BLOCK];
                let [unripe, front] = [&unripe, &front].map(|words| {
                    let mut plane = Plane::new(words.len(), 0);
                    plane.copy_from_slice(words);
                    plane
                });
                let mut search = Search { height, unripe, front, blocks, days: 0 };
                let mut next = vec![0; 4 * height];
                (day(&mut search, &mut next), next, search.unripe.to_vec())
            };
            assert_eq!(after(Search::sweep_day), after(Search::ripen));
        }
    }
}

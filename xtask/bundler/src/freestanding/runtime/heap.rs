//! The allocator. It works much like glibc's, so that a solution needs about the time and
//! memory that it does in the default bundle.
//!
//! Blocks lie side by side, each after a word with its size. A free block also ends in its size, so
//! a block that is freed can merge with both neighbours. Beyond the last lies the top, still uncut:
//!
//! ```text
//! | size  data...... | size  next previous ... size | size  data... | top ...........
//!   in use             free, and in a bin's list      in use
//! ```
//!
//! A request is served by the first of these that can: the small blocks freed lately, the bins of
//! free blocks, the top, and the kernel.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::UnsafeCell;

use super::system::{map, remap, unmap, PAGE};

const WORD: usize = 8;
/// The data of every block is aligned to this, and every size is a multiple of it.
const ALIGN: usize = 2 * WORD;
/// A free block holds its size twice, and two links.
const SMALLEST: usize = 4 * WORD;
/// A block up to this size is kept as it is when freed, since the next of its size often follows.
const LARGEST_QUICK: usize = 1024 + ALIGN;
const BINS: usize = u128::BITS as usize;
/// The heap starts with this many bytes, and grows by as many. An untouched page costs nothing.
const STEP: usize = 1 << 20;
/// Where the heap goes on, far from all else, so that there is room to extend it.
const FAR_ADDRESS: usize = 1 << 44;
/// From this size on, a block may get pages of its own, which go back to the kernel with it.
const LARGE: usize = 128 << 10;
/// From this size on, that holds even if such blocks are freed again and again.
const HUGE: usize = 32 << 20;

// The low bits of a block's size are flags.
const FREE: usize = 1;
const FOLLOWS_FREE: usize = 2;
const OWNS_PAGES: usize = 4;

/// A block, by the address of its size.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Block(usize);

/// The end of a list.
const NONE: Block = Block(0);

impl Block {
    fn of(data: usize) -> Self {
        Self(data - WORD)
    }

    fn data(self) -> usize {
        self.0 + WORD
    }

    fn size(self) -> usize {
        *word(self.0) & !(ALIGN - 1)
    }

    fn is(self, flag: usize) -> bool {
        *word(self.0) & flag != 0
    }

    fn resize(self, size: usize) {
        *word(self.0) = size | (*word(self.0) & FOLLOWS_FREE);
    }

    fn after(self) -> Self {
        Self(self.0 + self.size())
    }

    fn next(self) -> &'static mut Block {
        at(self.0 + WORD)
    }

    fn previous(self) -> &'static mut Block {
        at(self.0 + 2 * WORD)
    }
}

fn word(address: usize) -> &'static mut usize {
    at(address)
}

fn at<T>(address: usize) -> &'static mut T {
    // SAFETY: this module asks only for the sizes and links of its own blocks, one at a time.
    unsafe { &mut *(address as *mut T) }
}

/// The size of the block that holds so many bytes.
fn block_size(bytes: usize) -> usize {
    (bytes + WORD).next_multiple_of(ALIGN).max(SMALLEST)
}

/// Each doubling of the size has four bins, which the two bits after the highest tell apart.
fn bin_of(size: usize) -> usize {
    let units = size / ALIGN;
    let shift = (units | 4).ilog2() as usize - 2;
    (4 * shift + (units >> shift)).min(BINS - 1)
}

struct Heap {
    /// For each small size, a list of freed blocks that still count as in use.
    quick: [Block; LARGEST_QUICK / ALIGN + 1],
    bins: [Block; BINS],
    /// A bit for each bin that holds a block.
    filled_bins: u128,
    /// The top is from here to `end`. One more word follows it, to mark the end of the blocks.
    top: usize,
    end: usize,
    /// From here on the top has never been used, so it is all zeros.
    unused: usize,
    /// How many bytes the heap has at `FAR_ADDRESS`.
    grown: usize,
    /// The largest block with its own pages that was freed. More of its kind are likely to follow,
    /// and they are spared new pages by staying in the heap.
    largest_freed: usize,
}

impl Heap {
    /// The data of a new block, or 0 if the kernel has no more memory.
    #[inline(never)]
    fn allocate(&mut self, bytes: usize, zeroed: bool) -> usize {
        let size = block_size(bytes);
        let (block, used_bytes) = match self.quick.get_mut(size / ALIGN) {
            Some(first) if *first != NONE => (std::mem::replace(first, *first.next()), bytes),
            _ => match self.find(size) {
                Some(found) => found,
                None => return 0,
            },
        };
        if zeroed {
            // SAFETY: the block has room for `bytes`.
            unsafe { (block.data() as *mut u8).write_bytes(0, used_bytes.min(bytes)) }
        }
        block.data()
    }

    /// A block, and how many of its first bytes may be other than zero.
    #[inline(never)]
    fn find(&mut self, size: usize) -> Option<(Block, usize)> {
        let mut free = self.free_block(size);
        if size >= LARGE || free.is_none() && !self.top_has(size) {
            self.merge_quick_blocks();
            free = self.free_block(size);
        }
        if let Some(block) = free {
            self.unlink(block);
            self.shrink(block, size);
            return Some((block, size));
        }
        let may_own_pages = size >= LARGE && size > self.largest_freed;
        if may_own_pages {
            self.trim_top();
        }
        if !self.top_has(size) {
            if may_own_pages {
                let length = (size + WORD).next_multiple_of(PAGE);
                return Some((Self::on_own_pages(map(0, length)?, length), 0));
            }
            self.grow(size)?;
        }
        let block = Block(self.top);
        let used_bytes = self.unused.saturating_sub(block.data());
        *word(block.0) = size;
        self.raise_top(size);
        Some((block, used_bytes))
    }

    fn free_block(&self, size: usize) -> Option<Block> {
        const MOST_TRIES: usize = 4;
        let bin = bin_of(size);
        let mut block = self.bins[bin];
        for _ in 0..MOST_TRIES {
            match block {
                NONE => break,
                _ if block.size() >= size => return Some(block),
                _ => block = *block.next(),
            }
        }
        // Any block of a higher bin is large enough.
        let higher = self.filled_bins & (!1 << bin);
        self.bins.get(higher.trailing_zeros() as usize).copied()
    }

    /// Such a block starts one word into its pages, which aligns its data. Its size is theirs.
    fn on_own_pages(start: usize, length: usize) -> Block {
        *word(start + WORD) = length | OWNS_PAGES;
        Block(start + WORD)
    }

    /// Whether the top can give so many bytes, and still be a block.
    fn top_has(&self, size: usize) -> bool {
        self.end - self.top >= size + SMALLEST
    }

    fn raise_top(&mut self, size: usize) {
        self.top += size;
        self.unused = self.unused.max(self.top);
    }

    fn grow(&mut self, size: usize) -> Option<()> {
        let length = size.next_multiple_of(PAGE) + STEP;
        let start = map(FAR_ADDRESS + self.grown, length)?;
        self.grown += length;
        if start == self.end + WORD {
            self.end += length;
        } else {
            // The pages lie elsewhere, so the old top becomes an ordinary free block.
            let old_top = Block(self.top);
            *word(old_top.0) = self.end - self.top;
            *word(self.end) = 0;
            self.move_top(start, length);
            self.release(old_top);
        }
        Some(())
    }

    fn move_top(&mut self, start: usize, length: usize) {
        (self.top, self.unused, self.end) = (start + WORD, start, start + length - WORD);
    }

    #[inline(never)]
    fn free(&mut self, block: Block) {
        let size = block.size();
        if let Some(first) = self.quick.get_mut(size / ALIGN) {
            *block.next() = std::mem::replace(first, block);
        } else if block.is(OWNS_PAGES) {
            unmap(block.0 - WORD, size);
            if size <= HUGE {
                self.largest_freed = self.largest_freed.max(size);
            }
        } else {
            self.release(block);
        }
    }

    fn merge_quick_blocks(&mut self) {
        for index in 0..self.quick.len() {
            while let block @ Block(1..) = self.quick[index] {
                self.quick[index] = *block.next();
                self.release(block);
            }
        }
    }

    /// Merges a block with its free neighbours, and puts the result into its bin or the top.
    #[inline(never)]
    fn release(&mut self, mut block: Block) {
        let mut after = block.after();
        if block.is(FOLLOWS_FREE) {
            block = Block(block.0 - *word(block.0 - WORD));
            self.unlink(block);
        }
        if after.0 == self.top {
            self.top = block.0;
            return;
        }
        if after.is(FREE) {
            self.unlink(after);
            after = after.after();
        }
        let size = after.0 - block.0;
        *word(block.0) = size | FREE;
        *word(after.0 - WORD) = size;
        *word(after.0) |= FOLLOWS_FREE;

        let bin = bin_of(size);
        let first = std::mem::replace(&mut self.bins[bin], block);
        (*block.previous(), *block.next()) = (NONE, first);
        match first {
            NONE => self.filled_bins |= 1 << bin,
            _ => *first.previous() = block,
        }
    }

    /// Takes a free block out of its bin, and marks it as in use.
    fn unlink(&mut self, block: Block) {
        let (previous, next) = (*block.previous(), *block.next());
        if next != NONE {
            *next.previous() = previous;
        }
        if previous != NONE {
            *previous.next() = next;
        } else {
            let bin = bin_of(block.size());
            self.bins[bin] = next;
            self.filled_bins &= !(u128::from(next == NONE) << bin);
        }
        *word(block.0) &= !FREE;
        *word(block.after().0) &= !FOLLOWS_FREE;
    }

    /// Frees what a block has beyond `size`.
    fn shrink(&mut self, block: Block, size: usize) {
        let spare = block.size() - size;
        if spare >= SMALLEST {
            block.resize(size);
            *word(block.after().0) = spare;
            self.release(block.after());
        }
    }

    /// Gives a large top back to the kernel, so that it does not add to a block's own pages.
    fn trim_top(&mut self) {
        if self.end - self.top > 2 * STEP {
            let kept_end = (self.top + STEP).next_multiple_of(PAGE);
            let length = self.end + WORD - kept_end;
            unmap(kept_end, length);
            self.grown -= length;
            self.end -= length;
            self.unused = self.unused.min(kept_end);
        }
    }

    /// Gives a block room for `bytes` without copying its data, if it can.
    #[inline(never)]
    fn resize(&mut self, block: Block, bytes: usize) -> Option<Block> {
        let size = block_size(bytes);
        if block.is(OWNS_PAGES) {
            self.merge_quick_blocks();
            self.trim_top();
            let length = (size + WORD).next_multiple_of(PAGE);
            return Some(Self::on_own_pages(remap(block.0 - WORD, block.size(), length)?, length));
        }
        let after = block.after();
        match size.saturating_sub(block.size()) {
            0 => {}
            missing if after.0 == self.top => {
                self.top_has(missing).then(|| self.raise_top(missing))?;
                block.resize(size);
            }
            missing if after.is(FREE) && after.size() >= missing => {
                self.unlink(after);
                block.resize(block.size() + after.size());
            }
            _ => return None,
        }
        self.shrink(block, size);
        Some(block)
    }
}

/// The first blocks lie in the program's own data, so a small run never asks the kernel for memory.
#[repr(C, align(16))]
struct Allocator {
    heap: UnsafeCell<Heap>,
    first_step: UnsafeCell<[u128; STEP / ALIGN]>,
}

// SAFETY: there is only one thread.
unsafe impl Sync for Allocator {}

#[global_allocator]
// SAFETY: all fields are numbers, and zeros make every list empty.
static ALLOCATOR: Allocator =
    unsafe { std::mem::transmute([0u8; std::mem::size_of::<Allocator>()]) };

fn heap() -> &'static mut Heap {
    // SAFETY: the heap never allocates, so no two calls of it overlap.
    unsafe { &mut *ALLOCATOR.heap.get() }
}

/// Must come before the first allocation.
pub fn prepare() {
    let start = ALLOCATOR.first_step.get() as usize;
    heap().move_top(start.next_multiple_of(ALIGN), STEP - ALIGN);
}

fn allocate(layout: Layout, zeroed: bool) -> *mut u8 {
    if layout.align() <= ALIGN {
        return heap().allocate(layout.size(), zeroed) as *mut u8;
    }
    // Such data starts further into a larger block, after a word that leads back to the start.
    let start = heap().allocate(layout.size() + layout.align(), zeroed);
    if start == 0 {
        return std::ptr::null_mut();
    }
    let data = (start + WORD).next_multiple_of(layout.align());
    *word(data - WORD) = start;
    data as *mut u8
}

// SAFETY: a block is large enough and aligned, and is not handed out again until it is freed.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        allocate(layout, false)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        allocate(layout, true)
    }

    unsafe fn dealloc(&self, data: *mut u8, layout: Layout) {
        let data = data as usize;
        heap().free(Block::of(if layout.align() <= ALIGN { data } else { *word(data - WORD) }));
    }

    #[inline(never)]
    unsafe fn realloc(&self, data: *mut u8, old: Layout, bytes: usize) -> *mut u8 {
        if old.align() <= ALIGN {
            if let Some(block) = heap().resize(Block::of(data as usize), bytes) {
                return block.data() as *mut u8;
            }
        }
        // SAFETY: the caller vouches for the block and the size, and the copy fits both blocks.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(bytes, old.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(data, old.size().min(bytes));
                self.dealloc(data, old);
            }
            moved
        }
    }
}

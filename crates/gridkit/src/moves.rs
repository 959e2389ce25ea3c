//! The iterator of a cell's neighbours, with a `map`, `filter`, `filter_map` and `chain` of its own.
//!
//! They do what the standard ones do. But a judge's plain `rustc -O` compiles the standard ones
//! apart from their callers, and a search then spends half its time calling them. These are always
//! inlined, so that a whole chain of them becomes one loop over constant steps.

/// The `size_hint` of `Moves`, which tells a search that `find` is quicker here than `next`. It is
/// a true hint, and an iterator that gives it by chance only gets a `find` too.
pub const UNROLLS: (usize, Option<usize>) = (0, Some(usize::MAX));

/// The items of `inner` that pass a `stage`, as it gives them.
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is asked for an item"]
pub struct Moves<I, S> {
    pub(crate) inner: I,
    pub(crate) stage: S,
}

/// Converts an item, or drops it.
pub trait Stage<T> {
    type Output;

    fn pass(&mut self, item: T) -> Option<Self::Output>;
}

impl<I: Iterator, S: Stage<I::Item>> Moves<I, S> {
    #[inline(always)]
    pub fn map<U, F: FnMut(S::Output) -> U>(self, convert: F) -> Moves<Self, Convert<F>> {
        Moves { inner: self, stage: Convert(convert) }
    }

    #[inline(always)]
    pub fn filter<F: FnMut(&S::Output) -> bool>(self, keep: F) -> Moves<Self, Keep<F>> {
        Moves { inner: self, stage: Keep(keep) }
    }

    #[inline(always)]
    pub fn filter_map<U, F: FnMut(S::Output) -> Option<U>>(self, stage: F) -> Moves<Self, F> {
        Moves { inner: self, stage }
    }

    #[inline(always)]
    pub fn chain<J: IntoIterator<Item = S::Output>>(
        self,
        more: J,
    ) -> Moves<Both<Self, J::IntoIter>, ()> {
        Moves { inner: Both(Some(self), more.into_iter()), stage: () }
    }
}

impl<I: Iterator, S: Stage<I::Item>> Iterator for Moves<I, S> {
    type Item = S::Output;

    #[inline(always)]
    fn next(&mut self) -> Option<S::Output> {
        loop {
            if let Some(item) = self.stage.pass(self.inner.next()?) {
                return Some(item);
            }
        }
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        UNROLLS
    }

    #[inline(always)]
    fn fold<A, F: FnMut(A, S::Output) -> A>(mut self, sum: A, mut add: F) -> A {
        let mut sum = Some(sum);
        self.find_map(
            #[inline(always)]
            |item| {
                sum = Some(add(sum.take()?, item));
                None::<()>
            },
        );
        sum.expect("each step puts the sum back")
    }

    #[inline(always)]
    fn find<F: FnMut(&S::Output) -> bool>(&mut self, is_it: F) -> Option<S::Output> {
        let mut keep = Keep(is_it);
        self.find_map(
            #[inline(always)]
            |item| keep.pass(item),
        )
    }

    #[inline(always)]
    fn find_map<U, F: FnMut(S::Output) -> Option<U>>(&mut self, mut take: F) -> Option<U> {
        let Self { inner, stage } = self;
        inner.find_map(
            #[inline(always)]
            |item| take(stage.pass(item)?),
        )
    }
}

#[derive(Clone)]
pub struct Convert<F>(F);

impl<T, U, F: FnMut(T) -> U> Stage<T> for Convert<F> {
    type Output = U;

    #[inline(always)]
    fn pass(&mut self, item: T) -> Option<U> {
        Some(self.0(item))
    }
}

#[derive(Clone)]
pub struct Keep<F>(F);

impl<T, F: FnMut(&T) -> bool> Stage<T> for Keep<F> {
    type Output = T;

    #[inline(always)]
    fn pass(&mut self, item: T) -> Option<T> {
        self.0(&item).then_some(item)
    }
}

impl<T, U, F: FnMut(T) -> Option<U>> Stage<T> for F {
    type Output = U;

    #[inline(always)]
    fn pass(&mut self, item: T) -> Option<U> {
        self(item)
    }
}

impl<T> Stage<T> for () {
    type Output = T;

    #[inline(always)]
    fn pass(&mut self, item: T) -> Option<T> {
        Some(item)
    }
}

/// One iterator and then another. The first is dropped at its end, since it might go on if asked.
#[derive(Clone)]
pub struct Both<I, J>(Option<I>, J);

impl<I: Iterator, J: Iterator<Item = I::Item>> Iterator for Both<I, J> {
    type Item = I::Item;

    #[inline(always)]
    fn next(&mut self) -> Option<I::Item> {
        self.find_map(Some)
    }

    #[inline(always)]
    #[allow(clippy::redundant_closure)] // `&mut take` would be called through code that is not inlined.
    fn find_map<U, F: FnMut(I::Item) -> Option<U>>(&mut self, mut take: F) -> Option<U> {
        if let Some(first) = &mut self.0 {
            let found = first.find_map(
                #[inline(always)]
                |item| take(item),
            );
            if found.is_some() {
                return found;
            }
            self.0 = None;
        }
        self.1.find_map(take)
    }
}

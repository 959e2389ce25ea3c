//! Finds out whether the processor has AVX2, and compiles ordinary loops for it.

/// Does `work`, with AVX2 if there is any. That reaches only the code that is inlined into it.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_available() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has these features.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// Whether AVX2, BMI1, BMI2 and POPCNT can be used.
///
/// In a virtual machine each `cpuid` takes microseconds. This needs two, and the standard library's
/// test about eight.
#[cfg(target_arch = "x86_64")]
pub fn is_available() -> bool {
    use std::arch::x86_64::{__cpuid_count, _xgetbv};
    const POPCNT_XGETBV_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
    const SYSTEM_SAVES_VECTORS: u64 = 1 << 1 | 1 << 2;
    const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
    static ANSWER: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    #[cfg(test)]
    if tests::IS_HIDDEN.get() {
        return false;
    }
    // SAFETY: each test shows that the next may be made. With AVX, `cpuid` has a page 7.
    *ANSWER.get_or_init(|| unsafe {
        __cpuid_count(1, 0).ecx & POPCNT_XGETBV_AVX == POPCNT_XGETBV_AVX
            && _xgetbv(0) & SYSTEM_SAVES_VECTORS == SYSTEM_SAVES_VECTORS
            && __cpuid_count(7, 0).ebx & BMI1_AVX2_BMI2 == BMI1_AVX2_BMI2
    })
}

#[cfg(test)]
pub mod tests {
    thread_local! {
        /// Makes this thread take the portable paths.
        pub static IS_HIDDEN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
    }

    #[cfg(target_arch = "x86_64")]
    #[test]
    fn the_standard_library_finds_the_same() {
        let has_bits = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        assert_eq!(super::is_available(), is_x86_feature_detected!("avx2") && has_bits);
    }
}

/// Runs `work` with wider vector instructions if the processor has them, as far as it is inlined.
/// None of them rounds differently, so the results are the same everywhere.
#[inline(always)]
pub(crate) fn with_wide_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has the one feature that `run` needs.
        return unsafe { run(work) };
    }
    work()
}

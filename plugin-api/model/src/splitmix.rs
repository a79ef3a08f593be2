//! SplitMix64. It is written out because stored files and traces depend on its numbers, which must never change.

/// What the generator's state grows by at each step.
pub const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// The number that a generator in this state gives next.
#[inline]
pub fn mixed(state: u64) -> u64 {
    let bits = state.wrapping_add(STEP);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

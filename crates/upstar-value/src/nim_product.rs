//! The nim-product, under which the nimbers are a field.
//!
//! For `F = 2^(2^k)`, the nimbers below `F` are a subfield, `F` multiplies them as integers do,
//! and `F × F = F + F/2` (Conway). So a product splits into halves, as Karatsuba's does.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use upstar_base::Stop;

use super::Store;

impl Store {
    /// The `c` for which `*a × *b = *c`.
    pub fn nim_product(&mut self, a: &UBig, b: &UBig) -> Result<UBig, Stop> {
        self.step()?;
        let (a, b) = (a.min(b), a.max(b));
        if *a <= UBig::ONE {
            return Ok(a * b);
        }
        let half = b.bit_len().next_power_of_two() / 2;
        let [(a_low, a_high), (b_low, b_high)] = [a, b].map(|n| n.clone().split_bits(half));
        let lows = self.nim_product(&a_low, &b_low)?;
        if a_high.is_zero() {
            return Ok((self.nim_product(a, &b_high)? << half) ^ lows);
        }
        let highs = self.nim_product(&a_high, &b_high)?;
        let carry = self.nim_product(&highs, &(UBig::ONE << (half - 1)))?;
        let sums = self.nim_product(&(a_low ^ a_high), &(b_low ^ b_high))?;
        Ok(((sums ^ &lows) << half) ^ lows ^ carry)
    }
}

//! The table that moves lanes where the processor has no instruction for it.

/// Twice as many would need a table of 4 MiB.
pub const LANES: usize = 8;

#[repr(align(32))]
struct Orders([[u32; LANES]; 1 << LANES]);

static ORDERS: Orders = {
    let mut orders = [[0; LANES]; 1 << LANES];
    let mut set = 0;
    while set < orders.len() {
        let mut next = [set.count_ones() as usize, 0];
        let mut lane = 0;
        while lane < LANES {
            orders[set][next[set >> lane & 1]] = lane as u32;
            next[set >> lane & 1] += 1;
            lane += 1;
        }
        set += 1;
    }
    Orders(orders)
};

/// The `chosen` among the first eight lanes in order, and then the others in order.
#[inline(always)]
pub fn chosen_first(chosen: u32) -> [u32; LANES] {
    ORDERS.0[chosen as usize % ORDERS.0.len()]
}

//! A table of lane orders, for processors that have no instruction to compress a vector.

/// The number of lanes that the table covers. A table for 16 lanes would take 4 MiB.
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

/// The numbers of the `chosen` lanes among the first eight, followed by the numbers of the others.
#[inline(always)]
pub fn chosen_first(chosen: u32) -> [u32; LANES] {
    ORDERS.0[chosen as usize % ORDERS.0.len()]
}

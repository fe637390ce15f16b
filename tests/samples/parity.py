"""The plans parity-1, parity-2 and parity-3 by brute force, from docs/record-format.md alone. It needs numpy.

With PLAN it prints plan-PLAN.txt. With PLAN SIZE UNIQUE UNIT, such as parity-1 12 0 7, it prints the
three sums of that unit.
"""
import functools, itertools, math, sys, zlib
import numpy


def rotations(word, width):
    turned = [(word >> t | word << (width - t)) % 2**width for t in range(max(width, 1))]
    return list(dict.fromkeys(turned))


def reverse(word, width):
    return sum((word >> i & 1) << (width - 1 - i) for i in range(width))


def class_of(word, width, n):
    images = [word, reverse(word, width)]
    images += [image ^ (2**width - 1) for image in images if n % 2 == 0]
    return min(min(rotations(image, width)) for image in images)


PLAN = sys.argv[1]
LONGEST_RUNS = {
    "parity-1": {
        29: [(16, 80, 80), (18, 62, 62), (20, 19, 19), (22, 5, 5)],
        30: [(16, 32, math.inf), (18, 15, 80), (20, 8, 28), (22, 5, 5)],
    },
    "parity-2": {
        29: [(16, 80, 80), (18, 62, math.inf), (20, 30, 56), (22, 10, 14)],
        30: [(16, 32, math.inf), (18, 56, math.inf), (20, 20, 56), (22, 10, 14)],
    },
    "parity-3": {29: [(16, 80, math.inf)], 30: [(16, 32, math.inf)]},
}[PLAN]


def cut(classes, n, a, side):
    k = max(2 * a - n % 2, n - 2 * a + n % 2)
    s = next((row[1 + side] for row in LONGEST_RUNS.get(n, []) if k <= row[0]), math.inf)
    c = len(classes)
    m = max(math.ceil(c / s), 1)
    return [classes[c * j // m : c * (j + 1) // m] for j in range(m)]


@functools.cache
def strips(n):
    """For each e: its words o, its runs of even classes, and its runs of odd classes."""
    widths, words = [(n + 1) // 2, n // 2], [{}, {}]
    for side, width in enumerate(widths):
        for word in range(2**width):
            key = word.bit_count(), class_of(word, width, n)
            words[side].setdefault(key, []).append(word)
    found = []
    for e in sorted({least for _, least in words[0]} - ({0} if n % 2 else set())):
        a = e.bit_count()
        even = [words[0][k] for k in sorted(words[0]) if k[0] == a and k[1] >= e]
        odd = [words[1][k] for k in sorted(words[1]) if k[0] == a - n % 2 and (n % 2 or k[1] >= e)]
        os = [o for o in sum(odd, []) if n % 2 == 0 or n > 23 or o == min(rotations(o, n // 2))]
        found.append((e, os, cut(even, n, a, 0), cut(odd, n, a, 1)))
    return found


def turns(n, e, o):
    """Each turn's top row (0 or 1), whether each row has an even queen, and its weight."""
    we, wo = (n + 1) // 2, n // 2
    row = lambda r: (o >> (r // 2 % wo) if r % 2 else e >> (r // 2 % we)) & 1
    board = lambda top: tuple(row(top + r) for r in range(n))
    words = lambda rows: tuple(sum(bit << i for i, bit in enumerate(rows[p::2])) for p in (0, 1))
    if n % 2 == 0:
        own = list(dict.fromkeys(board(top) for top in range(n)))
        images = set(own) | {rows[::-1] for rows in own}
        images |= {tuple(1 - bit for bit in rows) for rows in images}
        if min(map(words, images)) < (e, o):
            return []
        return [(top % 2, rows, len(images) // len(own)) for top, rows in enumerate(own)]
    key = lambda a, b: (min(rotations(a, we)), min(rotations(b, wo)), a, b)
    count = len(rotations(e, we)) * (len(rotations(o, wo)) if n <= 23 else 1)
    boards = [board(2 * t) for t in range(count)]
    keys = [(key(*words(rows)), key(*words(rows[::-1]))) for rows in boards]
    return [(0, rows, 1 + (a < b)) for rows, (a, b) in zip(boards, keys) if a <= b]


@functools.cache
def length(n, unique):
    return sum(len(os) * len(even) * len(odd) for _, os, even, odd in strips(n)) + unique * n * n


def step(places):
    return next(g for g in itertools.count(places * 0x9E3779B97F4A7C15 >> 64) if math.gcd(g, places) == 1)


def unit(n, unique, number):
    """A piece as (e, turns, even classes, odd classes), or the two columns of a symmetric unit."""
    places = length(n, unique)
    place = number * step(places) % places
    for e, os, even, odd in strips(n):
        o, piece = divmod(place, len(even) * len(odd))
        if o < len(os):
            return e, turns(n, e, os[o]), even[piece // len(odd)], odd[piece % len(odd)]
        place -= len(os) * len(even) * len(odd)
    return divmod(place, n)


@functools.lru_cache(65536)
def placements(rows, columns):
    """As masks of diagonals. All the squares must be of one parity."""
    if not rows:
        return numpy.zeros(1, numpy.uint64)
    found = []
    for c in columns:
        bits = numpy.uint64(1 << (rows[0] + c) // 2 | 1 << (32 + (rows[0] - c + 30) // 2))
        rest = placements(rows[1:], tuple(other for other in columns if other != c))
        found.append(rest[rest & bits == 0] | bits)
    return numpy.concatenate(found)


def cell(rows, columns, parity):
    sides = [[c for c in columns if c % 2 == side] for side in (0, 1)]
    a, b = (placements(tuple(r for r in rows if (r + s) % 2 == parity), tuple(sides[s])) for s in (0, 1))
    return int(numpy.count_nonzero(a[:, None] & b == 0))


def symmetric(n, first, queens=()):
    row = len(queens)
    if row == n:
        return numpy.array([1, all(queens[queens[r]] == n - 1 - r for r in range(n))])
    fits = lambda c: all(c != q and abs(c - q) != row - r for r, q in enumerate(queens))
    mirrors = lambda c: 2 * row < n - 1 or c == n - 1 - (queens + (c,))[n - 1 - row]
    columns = [c for c in range(n) if (row > 1 or c == first[row]) and fits(c) and mirrors(c)]
    return sum((symmetric(n, first, queens + (c,)) for c in columns), numpy.zeros(2, int))


def sums(n, unique, number):
    found = unit(n, unique, number)
    if len(found) == 2:
        return 0, *symmetric(n, found)
    (e, its_turns, even, odd), total = found, 0
    for top, rows, weight in its_turns:
        by_parity = [[top + r for r in range(n) if rows[r] != parity] for parity in (0, 1)]
        for x, y in itertools.product(sum(even, []), sum(odd, [])):
            taken = [(x, y)[c % 2] >> c // 2 & 1 for c in range(n)]
            a, b = (cell(by_parity[p], [c for c in range(n) if taken[c] != p], p) for p in (0, 1))
            ties = class_of(x, (n + 1) // 2, n) == e or n % 2 == 0 and class_of(y, n // 2, n) == e
            total += weight * (2 - ties) * a * b
    return total, 0, 0


def describe(found):
    if len(found) == 2:
        return list(found)
    e, its_turns, even, odd = found
    masks = [[sum(bit << (top + r) for r, bit in enumerate(rows)), w] for top, rows, w in its_turns]
    return [e, *sum(masks, []), *sum(even + odd, [])]


def print_samples():
    sizes = range(1, 31) if PLAN == "parity-1" else (29, 30)
    for n, unique in itertools.product(sizes, (0, 1)):
        places = length(n, unique)
        numbers = [share * places // 200 for share in range(200)]
        text = "".join(f"{value} " for number in numbers for value in describe(unit(n, unique, number)))
        print("plan", n, unique, places, f"{zlib.crc32(text.encode()):08x}")
    for n in range(1, 28) if PLAN == "parity-1" else sizes:
        # Units that count something: on large boards, the lightest among many.
        unique = int(n <= 13)
        places = length(n, unique)
        numbers = range(0, places, places // 20000 + 1)
        if n > 28:
            numbers = [place * pow(step(places), -1, places) % places for place in range(places - 20000, places)]
        found = {number: unit(n, unique, number) for number in numbers}
        is_balanced = lambda u: len(u) == 4 and u[1] and abs(4 * u[0].bit_count() - n) <= 3
        cells = lambda u: len(u[1]) * len(sum(u[2], [])) * len(sum(u[3], []))
        light = sorted((cells(u), number) for number, u in found.items() if is_balanced(u))
        chosen = numbers[:: len(numbers) // 60 + 1] if unique else [number for _, number in light]
        counted = ((number, *sums(n, unique, number)) for number in chosen)
        for line in itertools.islice((line for line in counted if any(line[1:])), 6 if unique else 1):
            print("unit", n, unique, *line, flush=True)


if __name__ == "__main__":
    print(*sums(*map(int, sys.argv[2:]))) if sys.argv[2:] else print_samples()

"""Games with their mean and SD, or the chance of each word, from brute force."""

GAMES = {
    "do r = d6 until r = 6; turns": (6.0, 5.4772255751),
    "t = 0; do t = t + d6 until t > 12; t": (14.6902193401, 1.4931166559),
    "t = 0; do r = d6; t = if r = 1 then 0 else t + r until r = 1 or t >= 20; t": (
        8.1417948937,
        10.5390368985,
    ),
    "n = 0; do n = if d6 = 6 then n + 1 else 0 until n = 2; turns": (42.0, 40.6201920232),
    "seen = 0; do seen = seen + (d6 > seen) until seen = 6; turns": (14.7, 6.2441973063),
    "n = 100; do n = n - (n)d6cs6 until n = 0; turns": (28.9518057484, 7.0191789294),
    "m = 5; do m = m + d{-1,1} until m in {0,10}; turns": (25.0, 20.0),
    "s = 0; f = 0; do r = d20; s = s + (r >= 10) + 2*(r = 20); f = f + (r < 10) + (r "
    '= 1) until s >= 3 or f >= 3; if f >= 3 then "dies" else "lives"': {
        "lives": 0.595125,
        "dies": 0.404875,
    },
    "p = 2d6; if p in {7,11} then 1 else if p in {2,3,12} then 0 else (do r = 2d6 "
    "until r = 7 or r = p; r = p)": (0.4929292929, 0.4999500026),
    "a = 5; b = 5; do w = wins((min(a,3))d6, (min(b,2))d6); a = a - min(a,b,2) + w; b "
    "= b - w until a = 0 or b = 0; b = 0": (0.506202829, 0.4999615234),
    "s = 0; do r = d6; s = if r < 6 then s + r else max(0, s - d5) until s >= 100; turns": (
        50.1603810793,
        9.186346925,
    ),
    "t = 0; do t = t + d6 until d4 = 1; t": (14.0, 12.5962957518),
}

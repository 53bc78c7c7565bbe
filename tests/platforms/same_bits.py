"""The stored hashes of the runs that every platform must give bit for bit."""

import hashlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def check_same_bits(test, rows_of):
    for line in (ROOT / "tests/app/same_bits.txt").read_text().splitlines():
        stored, *words = line.split()
        with test.subTest(" ".join(words)):
            test.assertEqual(hashlib.sha256(rows_of(["run", *words])).hexdigest()[:16], stored)

"""Matrices as lists of integers, in which bit k stands for input k."""
import random

from cipher_files import run_slp, slp_names


def random_matrix(seed: int, height: int, width: int) -> list[int]:
    generator = random.Random(seed)
    return [generator.getrandbits(width) for _ in range(height)]


def matrix_text(rows: list[int], width: int) -> str:
    return "".join(f"{row:0{width}b}"[::-1] + "\n" for row in rows)


def parse_matrix(text: str) -> list[int]:
    return [int(line.replace(" ", "")[::-1], 2) for line in text.splitlines()]


def rows_of_slp(text: str) -> list[int]:
    """Of a program with no ANDs. An inverted output is the complement of its row."""
    return run_slp(text, [1 << k for k in range(len(slp_names(text, "Inputs")))])

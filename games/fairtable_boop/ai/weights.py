"""What each feature in `evaluation.py` is worth. `python -m tools.bench.boop_weights` fits these."""

# To the mover, and against them when the waiting side has it.
WEIGHTS = (
    (72, 57),
    (4, 5),
    (-52, -53),
    (35, 44),
    (49, 42),
    (40, 52),
    (7, 8),
    (31, 33),
    (-25, -24),
    (-3, -17),
    (26, 10),
    (0, 57),
    (19, 18),
    (26, 22),
    (1, 3),
    (3, 6),
    (-17, -29),
    (22, 18),
    (2, -7),
    (-9, -1),
    (-5, -4),
    (6, 1),
    (4, 4),
)
TEMPO = 13

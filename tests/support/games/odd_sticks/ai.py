def choose(frames, level, seconds, seed):
    print("thinking aloud")
    if frames[-1]["view"]["sticks"] % 2:
        raise KeyError("a slip of its author")
    return "take all"


def chances(frame, seconds):
    return "even"


def appraise(position, seconds):
    print("thinking aloud")
    return {"chances": [1.0, 0.0], "best": f"take {int(position.split()[0]) % 4 or 1}", "win_in": None}


def assess(turns):
    return [0.0 if played == appraise(position, 0)["best"] else 0.5 for position, played, _ in turns]

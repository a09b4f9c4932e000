"""Schedules on which every racer of a group meets every other. A pairing's version depends on each letter here."""

from string import ascii_uppercase

# By the size of the group, the tables of each round. A is the top seed. Five racers take turns to sit out.
# Those for 5, 9, 15 and 16 have every two meet equally often. In the others, any two meet at most three times.
_SCHEDULES = {
    2: "AB",
    3: "ABC",
    4: "ABCD",
    5: "BCDE, ACDE, ABDE, ABCE, ABCD",
    6: "ABC DEF, ACE BDF, ABE CDF, ACF BDE, ADE BCF",
    7: "ABCD EFG, BCFG ADE, ADFG BCE, ABEF CDG",
    8: "ABCD EFGH, ADFG BCEH, ABEG CDFH, ADEH BCFG",
    9: "ABC DEF GHI, AFH BDI CEG, ADG BEH CFI, AEI BFG CDH",
    10: "ABCD EFG HIJ, BDFH AGJ CEI, DFIJ ABE CGH, AEHJ BGI CDF, DEGH AFI BCJ",
    11: "ABCD EFGH IJK, ADEJ CGHI BFK, AFHI BDGJ CEK, AEGK BCHJ DFI, ACFJ DGHK BEI",
    12: "ABCD EFGH IJKL, ABFK CGJL DEHI, AHIL BEGJ CDFK, ADEL BFHJ CGIK, ADGJ BFIL CEHK",
    13: "ABCD EFG HIJ KLM, HKLM ABD CFJ EGI, DFHI AJK BEM CGL, FGJK AEH BIL CDM, CEIK AFL BGH DJM, BEJL ACH DGK FIM,"
    " AGIM BFK CHJ DEL",
    14: "ABCD EFGH IJK LMN, CHIN DFKL AGJ BEM, BEJN CGKM ADH FIL, BFGL DIJM AKN CEH, AEIL BHKM CFJ DGN,"
    " AFMN CHJL BGI DEK",
    15: "ABCD EFGH IJKL MNO, BFJM CEKO DHLN AGI, AFKN BGLO CHIM DEJ, AELM CGJN DFIO BHK, AHJO BEIN DGKM CFL",
    16: "ABCD EFGH IJKL MNOP, AGIP BFJM CEKO DHLN, AFKN BGLO CHIM DEJP, AELM BHKP CGJN DFIO, AHJO BEIN CFLP DGKM",
}


def races_in_cycle(racers: int) -> int:
    return len(_SCHEDULES[racers].split(",")) if racers > 1 else 0


def race_round(racers: int, played: int) -> list[tuple[int, ...]]:
    """Places in the group, from 0. Each cycle moves the letters on by one, so that others meet more than once."""
    cycle, turn = divmod(played, races_in_cycle(racers))
    tables = _SCHEDULES[racers].split(",")[turn].split()
    return [tuple(sorted((ascii_uppercase.index(letter) + cycle) % racers for letter in table)) for table in tables]

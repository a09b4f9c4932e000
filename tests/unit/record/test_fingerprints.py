from fairtable_record.fingerprints import fingerprint, is_fingerprint_of

KEY = "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8"


def test_a_fingerprint_is_the_start_of_the_key_in_groups_of_four():
    assert fingerprint(KEY) == "03a1 07bf f3ce 10be 1d70 dd18 e74b c099"


def test_a_fingerprint_may_be_typed_in_any_case_and_spacing_but_must_be_whole():
    assert is_fingerprint_of(" 03A107BF f3ce10be 1d70dd18\ne74bc099", KEY)
    assert not is_fingerprint_of("03a1 07bf f3ce 10be 1d70 dd18 e74b c098", KEY)
    assert not is_fingerprint_of("03a1 07bf", KEY)
